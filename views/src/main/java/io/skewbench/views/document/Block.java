package io.skewbench.views.document;

import io.skewbench.views.charts.Figure;
import java.util.List;

/** One piece of a document. Only a page draws figures, choices and ratios. */
public sealed interface Block
    permits Block.Heading,
        Block.Paragraph,
        Block.Warning,
        Block.Callout,
        Block.Code,
        Block.Diff,
        Block.Items,
        Block.Facts,
        Block.Table,
        Block.Figures,
        Block.Choice,
        Block.Folded,
        Block.OnPage,
        Block.OnTerminal,
        Ratios {

  record Heading(String text) implements Block {}

  record Paragraph(String text) implements Block {}

  /** Why the page says less than it might. */
  record Warning(String text) implements Block {}

  /** A conclusion about a topic, with what supports it or follows from it. */
  record Callout(Tone tone, String topic, String sentence, List<Block> detail) implements Block {
    String line() {
      return topic.isEmpty() ? sentence : topic + ": " + sentence;
    }
  }

  /** Text with a button that copies it. */
  record Code(String title, String text) implements Block {}

  /** A change to a file, in the unified format. */
  record Diff(String title, String text) implements Block {
    Code plain() {
      return new Code(title, text);
    }
  }

  /** A list that opens on a click, unless it is open already. */
  record Items(String title, List<String> items, boolean open) implements Block {}

  record Facts(List<Fact> facts) implements Block {}

  record Fact(String name, String value) {}

  /** Each row is a name, then figures. */
  record Table(List<String> header, List<List<String>> rows) implements Block {}

  /** Figures side by side, where there is room. */
  record Figures(List<Figure> figures) implements Block {}

  /** Alternatives, of which the reader sees one at a time. */
  record Choice(String prompt, List<Option> options) implements Block {}

  record Option(String label, boolean chosen, Block block) {}

  /** What needs no attention: it opens on a click, and a terminal shows it as it is. */
  record Folded(String title, List<Block> blocks) implements Block {}

  /** Detail that only a page has room for. */
  record OnPage(List<Block> blocks) implements Block {}

  /** The user's own data and local paths, which stay out of whatever may be mailed or posted. */
  record OnTerminal(List<Block> blocks) implements Block {}
}
