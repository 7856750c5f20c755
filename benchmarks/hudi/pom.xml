<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.skewbench</groupId>
    <artifactId>skewbench</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>skewbench-hudi</artifactId>
  <description>Write parallelism of a Hudi table, through Flink</description>

  <properties>
    <part>hudi</part>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.skewbench</groupId>
      <artifactId>skewbench-harness</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
