package io.skewbench.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skewbench.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import org.apache.commons.io.input.BOMInputStream;

/** A small text file that the user wrote, such as a query or settings. */
public final class TextFile {
  private static final int MOST_BYTES = 4 << 20;

  private TextFile() {}

  public static String read(Path file) {
    try (InputStream in = BOMInputStream.builder().setPath(file).get()) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new Refusal(file + " is larger than 4 MiB; check that it is the file you meant");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new Refusal(file + " is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new Refusal("cannot read " + file + "; check that it exists and is a readable file", e);
    }
  }
}
