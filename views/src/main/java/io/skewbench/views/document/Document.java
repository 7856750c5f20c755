package io.skewbench.views.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateOutput;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.StringOutput;
import io.skewbench.core.Folders;
import io.skewbench.core.Refusal;
import io.skewbench.core.secrets.LocalPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result in words, said once for the terminal, Markdown and HTML. Every string in it is plain
 * text, whoever wrote it. Pages and Markdown get passed on, so they keep only the last name of a
 * local path.
 *
 * @param subject what it is about, in a few words
 * @param headline the answer in a sentence
 * @param opening what goes with the headline: warnings, detail and the settings to paste
 */
public record Document(
    String subject, String headline, List<Block> opening, List<Section> sections) {
  private static final String MARK = "<meta name=\"generator\" content=\"skewbench\">";
  private static final int HEAD_BYTES = 512;

  /**
   * A part with an entry in a page's table of contents. As text, one with nothing to show is left
   * out.
   */
  public record Section(String title, String about, List<Block> blocks) {}

  public String text() {
    return Terminal.of(this);
  }

  public String markdown() {
    return Markdown.of(this);
  }

  public String html() {
    StringOutput html = new StringOutput();
    TemplateOutput withoutPaths =
        new OwaspHtmlTemplateOutput(html) {
          @Override
          public void writeUserContent(@Nullable String text) {
            super.writeUserContent(text == null ? null : LocalPaths.hide(text));
          }
        };
    TemplateEngine.createPrecompiled(ContentType.Html).render("page.jte", this, withoutPaths);
    return html.toString();
  }

  /** Writes the page whole or not at all. It replaces an earlier report, and nothing else. */
  public void write(Path file) {
    try {
      if (Files.exists(file) && !isReport(file)) {
        throw new Refusal(file + " exists and is not a skewbench report; choose another file");
      }
      Files.createDirectories(file.toAbsolutePath().getParent());
      Folders.replace(file, html().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isReport(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
      return head.isEmpty() || head.contains(MARK);
    }
  }
}
