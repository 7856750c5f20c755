package io.skewbench.views.comparison;

import static java.util.stream.Collectors.joining;

import io.skewbench.verdict.compare.BenchmarkVerdict;
import io.skewbench.verdict.compare.Comparison;
import io.skewbench.verdict.compare.Policy;
import io.skewbench.verdict.compare.Verdict;
import io.skewbench.verdict.jmh.BenchmarkId;
import io.skewbench.views.document.TextTable;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A comparison as JUnit XML: a test for each benchmark, skipped if it passed undecided. */
public final class ComparisonJunit {
  private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cs}\\x{FFFE}\\x{FFFF}]");
  private static final String FAILURE = "failure";
  private static final String SKIPPED = "skipped";
  private static final String PASSED = "system-out";

  /** {@code outcome} is the element that holds the message. */
  private record TestCase(String className, String name, String outcome, String message) {}

  private ComparisonJunit() {}

  public static String of(Comparison comparison) {
    List<TestCase> cases =
        Stream.concat(
                Sentences.problems(comparison).stream()
                    .map(problem -> new TestCase("skewbench", problem, FAILURE, problem)),
                comparison.benchmarks().stream()
                    .map(benchmark -> testCase(benchmark, comparison.policy())))
            .toList();
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      start(xml, "testsuite");
      xml.writeAttribute("name", "skewbench");
      xml.writeAttribute("tests", String.valueOf(cases.size()));
      xml.writeAttribute("failures", count(cases, FAILURE));
      xml.writeAttribute("errors", "0");
      xml.writeAttribute("skipped", count(cases, SKIPPED));
      for (TestCase testCase : cases) {
        write(xml, testCase);
      }
      start(xml, "system-out");
      xml.writeCharacters(
          Stream.concat(
                  Stream.of(Sentences.summary(comparison)), Sentences.notes(comparison).stream())
              .map(ComparisonJunit::legal)
              .collect(joining("\n")));
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static TestCase testCase(BenchmarkVerdict benchmark, Policy policy) {
    BenchmarkId id = benchmark.id();
    int dot = id.isJob() ? -1 : id.benchmark().lastIndexOf('.');
    String name = id.toString().substring(dot + 1);
    Verdict verdict = benchmark.verdict();
    return new TestCase(
        dot < 0 ? "skewbench" : id.benchmark().substring(0, dot),
        name,
        policy.failsOn(verdict) ? FAILURE : verdict == Verdict.INCONCLUSIVE ? SKIPPED : PASSED,
        Line.of(benchmark, name).stream().map(Line::sentence).collect(joining(". ")));
  }

  private static void write(XMLStreamWriter xml, TestCase testCase) throws XMLStreamException {
    start(xml, "testcase");
    xml.writeAttribute("classname", legal(testCase.className()));
    xml.writeAttribute("name", legal(testCase.name()));
    xml.writeStartElement(testCase.outcome());
    if (!testCase.outcome().equals(PASSED)) {
      xml.writeAttribute("message", legal(testCase.message()));
    }
    xml.writeCharacters(legal(testCase.message()));
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private static void start(XMLStreamWriter xml, String element) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
  }

  private static String count(List<TestCase> cases, String outcome) {
    return String.valueOf(
        cases.stream().filter(testCase -> testCase.outcome().equals(outcome)).count());
  }

  private static String legal(String text) {
    return NOT_IN_XML.matcher(TextTable.printable(text)).replaceAll("?");
  }
}
