<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- The build's parent inherits from this, not the reverse, so an import brings no other library's version. -->
  <groupId>dev.fermata</groupId>
  <artifactId>fermata-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Fermata BOM</name>
  <description>The versions of Fermata's published modules.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.fermata</groupId>
        <artifactId>fermata-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fermata</groupId>
        <artifactId>fermata-persistence</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fermata</groupId>
        <artifactId>fermata-migrations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fermata</groupId>
        <artifactId>fermata-embedded</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fermata</groupId>
        <artifactId>fermata-server</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fermata</groupId>
        <artifactId>fermata-metrics</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fermata</groupId>
        <artifactId>fermata-adapters-sqs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fermata</groupId>
        <artifactId>fermata-adapters-azure</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fermata</groupId>
        <artifactId>fermata-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- Only the plugins that also run on this module. An import ignores them. -->
  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
