package io.skewbench.views.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;

/** The style sheet and scripts that every page carries inside it. */
public final class Assets {
  public static final String STYLE = read("report.css");
  public static final String SCRIPT =
      read("/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js")
          + "\n"
          + read("report.js")
          + read("controls.js");

  /** Lets the browser run {@link #SCRIPT} and nothing else, and fetch nothing. */
  public static final String POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + sha256(SCRIPT) + "'";

  private Assets() {}

  /** Browsers hash a script after turning CRLF into LF, and a checkout may have either. */
  private static String read(String resource) {
    try (InputStream in = requireNonNull(Assets.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sha256(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(
              java.security.MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (java.security.NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
