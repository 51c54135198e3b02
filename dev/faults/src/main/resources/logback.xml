<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%date{HH:mm:ss.SSS} %level %logger{30}: %message%n%exception{5}</pattern>
    </encoder>
  </appender>
  <!-- It would warn of each crash that the plan causes. -->
  <logger name="dev.fermata.embedded" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
