/**
 * The tables of an online course shop. A cell is a pure function of seed and row number, so any
 * partitioning gives the same table.
 */
@NullMarked
package io.skewbench.datagen.tables;

import org.jspecify.annotations.NullMarked;
