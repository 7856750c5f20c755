package io.skewbench.core.footprints;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stage of BASE and the one of HEAD that does the same work. A side may have none.
 *
 * @param operators the main ones in it, from its input to its output
 * @param growth how many times as many rows the tables behind BASE's stage gave HEAD
 */
public record StagePair(
    List<String> operators, @Nullable Footprint base, @Nullable Footprint head, double growth) {}
