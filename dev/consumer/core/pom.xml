<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>shop</groupId>
    <artifactId>shop</artifactId>
    <version>1</version>
  </parent>

  <artifactId>core</artifactId>
  <description>A Java module on the engine and its store alone.</description>

  <dependencies>
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-persistence</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.6.3</version>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>Engine and persistence must bring no web server, cloud SDK, logging back end or database binary. List any other new library here.</message>
                  <excludes>
                    <exclude>*</exclude>
                  </excludes>
                  <includes>
                    <include>dev.fermata:fermata-engine</include>
                    <include>dev.fermata:fermata-migrations</include>
                    <include>dev.fermata:fermata-persistence</include>
                    <include>aopalliance</include>
                    <include>com.ethlo.time:itu</include>
                    <include>com.fasterxml.jackson.*</include>
                    <include>com.fasterxml.uuid</include>
                    <include>com.google.errorprone:error_prone_annotations</include>
                    <include>com.google.guava</include>
                    <include>com.google.inject:guice</include>
                    <include>com.google.j2objc</include>
                    <include>com.google.re2j</include>
                    <include>com.networknt:json-schema-validator</include>
                    <include>com.zaxxer:HikariCP</include>
                    <include>io.opentelemetry:opentelemetry-api</include>
                    <include>io.opentelemetry:opentelemetry-common</include>
                    <include>io.opentelemetry:opentelemetry-context</include>
                    <include>io.r2dbc:r2dbc-spi</include>
                    <include>jakarta.activation</include>
                    <include>jakarta.inject</include>
                    <include>jakarta.xml.bind</include>
                    <include>org.apache.commons:commons-lang3</include>
                    <include>org.apache.commons:commons-text</include>
                    <include>org.checkerframework:checker-qual</include>
                    <include>org.flywaydb</include>
                    <include>org.jooq:jooq</include>
                    <include>org.jspecify</include>
                    <include>org.postgresql:postgresql</include>
                    <include>org.quartz-scheduler:quartz</include>
                    <include>org.reactivestreams</include>
                    <include>org.slf4j:slf4j-api</include>
                  </includes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
