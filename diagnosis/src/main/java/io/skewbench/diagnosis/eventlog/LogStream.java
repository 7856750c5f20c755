package io.skewbench.diagnosis.eventlog;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.ning.compress.lzf.LZFInputStream;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyInputStream;

/**
 * A log file's text, less its {@link RepeatedUpdates}. A running application's file stops in the
 * middle of a compressed block, so that counts as the end, not as damage.
 */
final class LogStream extends InputStream {
  private static final int BUFFER = 1 << 16;

  private final Raw raw;
  private final InputStream text;
  private boolean drained;
  private boolean ended;
  private @Nullable IOException damage;

  LogStream(Path file) throws IOException {
    raw = new Raw(new BufferedInputStream(Files.newInputStream(file), BUFFER));
    InputStream decoded;
    try {
      decoded = decode(raw);
    } catch (IOException e) {
      raw.close();
      if (!raw.exhausted) {
        throw e;
      }
      decoded = InputStream.nullInputStream();
    }
    text = decoded;
  }

  /** Whether a read has met the end. */
  boolean ended() {
    return ended;
  }

  /**
   * Fills the rest of an array with the text as it is, and gives the count. Damage ends it early,
   * and is thrown by the next read, so that the lines before the damage can be counted first.
   */
  int fill(byte[] into, int from) {
    int at = from;
    try {
      while (at < into.length && !drained) {
        at += Math.max(0, readText(into, at, into.length - at));
      }
    } catch (IOException e) {
      damage = e;
    }
    return at - from;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 1 ? one[0] & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count;
    do {
      count = readText(into, offset, length);
      count = count > 0 ? RepeatedUpdates.drop(into, offset, count) : count;
    } while (count == 0 && length > 0);
    ended = count < 0;
    return count;
  }

  private int readText(byte[] into, int offset, int length) throws IOException {
    if (damage != null) {
      throw damage;
    }
    int count;
    try {
      count = drained ? -1 : text.read(into, offset, length);
    } catch (IOException e) {
      if (!raw.exhausted) {
        throw e;
      }
      count = -1;
    }
    drained = count < 0;
    return count;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  /** Goes by the first bytes, since logs are often renamed on their way from the cluster. */
  private static InputStream decode(Raw raw) throws IOException {
    String magic = raw.peek(8);
    if (magic.startsWith("(\u00b5/\u00fd")) {
      return new ZstdInputStreamNoFinalizer(raw).setContinuous(true);
    } else if (magic.equals("LZ4Block")) {
      return new LZ4BlockInputStream(raw, false);
    } else if (magic.startsWith("\u0082SNAPPY")) {
      return new SnappyInputStream(raw);
    } else if (magic.startsWith("ZV")) {
      return new LZFInputStream(raw);
    } else if (magic.startsWith("\u001f\u008b")) {
      return new GZIPInputStream(raw, BUFFER);
    }
    return raw;
  }

  /** The file's own bytes, which remember whether a codec asked for more than there are. */
  private static final class Raw extends FilterInputStream {
    private boolean exhausted;

    Raw(BufferedInputStream in) {
      super(in);
    }

    String peek(int count) throws IOException {
      in.mark(count);
      byte[] first = in.readNBytes(count);
      in.reset();
      return new String(first, StandardCharsets.ISO_8859_1);
    }

    @Override
    public int read() throws IOException {
      return noted(in.read());
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return noted(in.read(into, offset, length));
    }

    private int noted(int result) {
      exhausted |= result < 0;
      return result;
    }
  }
}
