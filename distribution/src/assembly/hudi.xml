<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>hudi</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${root}/target/lib/hudi</directory>
      <outputDirectory>lib/hudi</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
