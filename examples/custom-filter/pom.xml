<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>custom-filter</artifactId>
  <version>1.0</version>
  <description>A Bloomery filter plugin: a partitioned Bloom filter.</description>

  <properties>
    <bloomery.version>0.1.0</bloomery.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-api</artifactId>
      <version>${bloomery.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-conformance-tests</artifactId>
      <version>${bloomery.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The hashes that the kit runs the filter with. -->
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-hash-spi</artifactId>
      <version>${bloomery.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
    </plugins>
  </build>
</project>
