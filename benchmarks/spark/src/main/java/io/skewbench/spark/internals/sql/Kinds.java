package io.skewbench.spark.internals.sql;

import io.skewbench.spark.internals.sql.Promise.Precision;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;

/**
 * Types as far as an answer depends on them: a rewrite may widen a number, but a date is no
 * integer.
 */
final class Kinds {
  private Kinds() {}

  static String of(DataType type) {
    if (isFloating(type)) {
      return "floating point";
    } else if (type instanceof NumericType) {
      return Promise.EXACT_NUMBER;
    } else if (type instanceof StringType
        || type instanceof CharType
        || type instanceof VarcharType) {
      return "string";
    } else if (type instanceof StructType struct) {
      return Stream.of(struct.fields())
          .map(field -> field.name().toLowerCase(Locale.ROOT) + ": " + of(field.dataType()))
          .collect(Collectors.joining(", ", "struct<", ">"));
    }
    return parts(type).isEmpty()
        ? type.simpleString()
        : parts(type).stream()
            .map(Kinds::of)
            .collect(Collectors.joining(", ", type.typeName() + "<", ">"));
  }

  static Precision precision(DataType type) {
    if (isFloating(type)) {
      return type instanceof FloatType ? Precision.SINGLE : Precision.DOUBLE;
    }
    return parts(type).stream()
        .map(Kinds::precision)
        .max(Comparator.naturalOrder())
        .orElse(Precision.EXACT);
  }

  static boolean isFloating(DataType type) {
    return type instanceof DoubleType || type instanceof FloatType;
  }

  private static List<DataType> parts(DataType type) {
    if (type instanceof ArrayType array) {
      return List.of(array.elementType());
    } else if (type instanceof MapType map) {
      return List.of(map.keyType(), map.valueType());
    } else if (type instanceof UserDefinedType<?> custom) {
      return List.of(custom.sqlType());
    }
    return type instanceof StructType struct
        ? Stream.of(struct.fields()).map(StructField::dataType).toList()
        : List.of();
  }
}
