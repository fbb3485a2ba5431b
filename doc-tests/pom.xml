<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bloomery</groupId>
    <artifactId>bloomery-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bloomery-doc-tests</artifactId>
  <name>Bloomery documentation tests</name>
  <description>Compiles and runs every Java block in the README and the manual.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-guava</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-conformance-tests</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-impl-redis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.bloomery</groupId>
      <artifactId>bloomery-cache-guard</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <profiles>
    <!-- With maven.test.skip there is no test jar to depend on. -->
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.bloomery</groupId>
          <artifactId>bloomery-impl-redis</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
