<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level %logger{0}: %msg%n%ex{5}</pattern>
    </encoder>
  </appender>

  <!-- jOOQ's logo and tip of the day. -->
  <logger name="org.jooq.Constants" level="OFF"/>

  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
