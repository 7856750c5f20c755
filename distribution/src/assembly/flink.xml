<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>flink</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${root}/target/lib/flink</directory>
      <outputDirectory>lib/flink</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
