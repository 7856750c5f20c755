package io.skewbench.spark.rewrites.query;

import io.skewbench.core.rewrites.Hindrance;
import io.skewbench.spark.internals.plans.AnalysedQuery;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;

/** The user's values and names as SQL text that can mean nothing else. */
public final class Literals {
  private static final Pattern PLAIN_NAME =
      Pattern.compile(
          "(?i)(?!(null|true|false|all|distinct|from|case|not|interval|(session_)?user|current_\\w+)$)[a-z_]\\w*");

  /** What could end a string, begin a variable, or be lost on the way through an editor. */
  private static final Pattern ESCAPED =
      Pattern.compile("['\\\\]|\\$(?=\\{)|[\\p{Cntrl}\\u0085\\u2028\\u2029\\uFEFF]");

  private Literals() {}

  public static String name(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
  }

  public static String column(AnalysedQuery.Output column) {
    return (column.table().isEmpty() ? "" : name(column.table()) + ".") + name(column.name());
  }

  public static boolean isWhole(DataType type) {
    return List.of(
            DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType)
        .contains(type);
  }

  /** Whether equal values are identical: 0.0 equals -0.0, and a collation may ignore case. */
  public static boolean isExact(DataType type) {
    return isWhole(type)
        || type instanceof DecimalType
        || type instanceof CharType
        || List.of(
                DataTypes.StringType,
                DataTypes.BinaryType,
                DataTypes.BooleanType,
                DataTypes.DateType,
                DataTypes.TimestampType,
                DataTypes.TimestampNTZType)
            .contains(type);
  }

  /** An expression whose text {@link #of} turns back into the value, in any time zone. */
  public static String readable(String value, DataType type) {
    return type.equals(DataTypes.TimestampType) ? "unix_micros(" + value + ")" : value;
  }

  /**
   * The literal for a {@link #readable} value that was cast to a string, or bytes in hexadecimal.
   */
  public static String of(String text, DataType type) {
    if (isWhole(type) || type.equals(DataTypes.BooleanType)) {
      return text;
    } else if (type instanceof StringType || type instanceof CharType) {
      return string(text);
    } else if (type.equals(DataTypes.BinaryType)) {
      return "X" + string(text);
    } else if (type.equals(DataTypes.DateType)) {
      return "DATE" + string(text);
    } else if (type.equals(DataTypes.TimestampType)) {
      return "TIMESTAMP"
          + string(Instant.EPOCH.plus(Long.parseLong(text), ChronoUnit.MICROS).toString());
    }
    Hindered.unless(
        isExact(type) || type.equals(DataTypes.DoubleType) || type.equals(DataTypes.FloatType),
        Hindrance.KEY_TYPE);
    return "CAST(" + string(text) + " AS " + type.sql() + ")";
  }

  private static String string(String text) {
    return "'"
        + ESCAPED
            .matcher(text)
            .replaceAll(found -> Matcher.quoteReplacement(escape(found.group().charAt(0))))
        + "'";
  }

  private static String escape(char sign) {
    return sign == '\'' || sign == '\\' ? "\\" + sign : "\\u%04X".formatted((int) sign);
  }
}
