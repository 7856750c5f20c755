package io.skewbench.speed;

import io.skewbench.datagen.keys.KeySampler;
import io.skewbench.datagen.keys.KeySpec;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.RejectionInversionZipfSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Our Zipf keys beside Commons RNG's rejection-inversion sampler. {@code speed/zipf} runs it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(3)
public class ZipfSpeed {
  @Param({"1000", "1000000", "1000000000"})
  public int keys;

  @Param("1.1")
  public double exponent;

  private KeySampler ours;
  private DiscreteSampler theirs;
  private long row;

  @Setup
  public void build() {
    ours = KeySpec.parse("zipf:" + keys + ":" + exponent).sampler(1);
    theirs = RejectionInversionZipfSampler.of(RandomSource.SPLIT_MIX_64.create(1L), keys, exponent);
  }

  @Benchmark
  public long skewbench() {
    return ours.key(row++);
  }

  @Benchmark
  public int commonsRng() {
    return theirs.sample();
  }

  /** Both must draw the commonest key equally often, to within five standard errors. */
  @TearDown
  public void agree() {
    long mine = LongStream.range(0, 1_000_000).filter(each -> ours.key(each) == 1).count();
    long reference = theirs.samples(1_000_000).filter(key -> key == 1).count();
    if (Math.abs(mine - reference) > 5 * Math.sqrt(2.0 * reference)) {
      throw new IllegalStateException("the samplers disagree: " + mine + " against " + reference);
    }
  }
}
