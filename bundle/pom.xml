<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bloomery</groupId>
    <artifactId>bloomery-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bloomery</artifactId>
  <name>Bloomery bundle</name>
  <description>The one dependency that brings the API, both hashes and every in-memory filter.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-hash-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-impl-standard</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-impl-counting</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-impl-scalable</artifactId>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- With no class to start from, javadoc must be told to document the module. -->
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <configuration>
            <additionalOptions>--module dev.bloomery.bundle</additionalOptions>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
