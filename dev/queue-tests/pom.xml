<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fermata</groupId>
    <artifactId>fermata-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>fermata-queue-tests</artifactId>
  <name>Fermata Queue Tests</name>
  <description>Tests both queue adapters on their emulators, alone and with an engine.</description>

  <properties>
    <root.directory>${project.basedir}/../..</root.directory>
    <unpublished>true</unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-emulators</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-persistence</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
