package io.skewbench.core.runs;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import io.skewbench.core.Json;
import io.skewbench.core.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The files of a run directory. */
public record RunFiles(Path folder) {

  private static final ObjectMapper WHOLE =
      Json.MAPPER.copy().setAnnotationIntrospector(new NullMarks());

  public Path run() {
    return folder.resolve("run.json");
  }

  public Path jmhResult() {
    return folder.resolve("jmh-result.json");
  }

  public Path report() {
    return folder.resolve("report.html");
  }

  public Path engineLog() {
    return folder.resolve("engine.log");
  }

  public Run read() {
    if (!Files.isRegularFile(run())) {
      throw new Refusal(folder + " has no run.json; name a run directory or a JMH result file");
    }
    try {
      JsonNode tree = Json.MAPPER.readTree(run().toFile());
      int format = tree.path("formatVersion").asInt();
      if (format > Run.FORMAT_VERSION) {
        throw new Refusal(
            run()
                + " has format "
                + format
                + ", newer than this skewbench reads; upgrade skewbench");
      }
      if (format < 1) {
        throw new Refusal(
            run() + " is not a skewbench run; name a directory that sweep or tune wrote");
      }
      return WHOLE.treeToValue(tree, Run.class).withoutSecrets();
    } catch (InvalidNullException e) {
      throw damaged("it lacks '" + e.getPropertyName() + "'");
    } catch (JacksonException e) {
      throw damaged(e.getOriginalMessage().lines().findFirst().orElse(""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Has Jackson refuse a null, or a gap, wherever a record's component is not marked nullable. */
  private static final class NullMarks extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    @Override
    public JsonSetter.Value findSetterInfo(Annotated part) {
      return part instanceof AnnotatedParameter param
              && param.getDeclaringClass().isRecord()
              && !param.getRawType().isPrimitive()
              && !param
                  .getDeclaringClass()
                  .getRecordComponents()[param.getIndex()]
                  .getAnnotatedType()
                  .isAnnotationPresent(Nullable.class)
          ? JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL)
          : super.findSetterInfo(part);
    }
  }

  private Refusal damaged(String how) {
    return new Refusal(run() + " is damaged (" + how + "); restore it or measure again");
  }
}
