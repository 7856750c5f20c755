<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>own-suites</artifactId>
  <version>1</version>
  <description>A suite of your own. Build it with mvn package -Dskewbench.lib=/where/skewbench/is/lib</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <skewbench.version>0.1.0</skewbench.version>
    <jmh.version>1.37</jmh.version>
  </properties>

  <!-- skewbench brings all of these when it runs the jar. -->
  <dependencies>
    <dependency>
      <groupId>io.skewbench</groupId>
      <artifactId>skewbench-core</artifactId>
      <version>${skewbench.version}</version>
      <scope>system</scope>
      <systemPath>${skewbench.lib}/spark-4.3.0_2.13/skewbench-core-${skewbench.version}.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>io.skewbench</groupId>
      <artifactId>skewbench-harness</artifactId>
      <version>${skewbench.version}</version>
      <scope>system</scope>
      <systemPath>${skewbench.lib}/spark-4.3.0_2.13/skewbench-harness-${skewbench.version}.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>io.skewbench</groupId>
      <artifactId>skewbench-spark</artifactId>
      <version>${skewbench.version}</version>
      <scope>system</scope>
      <systemPath>${skewbench.lib}/spark-4.3.0_2.13/skewbench-spark-${skewbench.version}.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>own-suites</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
