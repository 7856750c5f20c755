package io.skewbench.speed;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import io.skewbench.views.sweep.Browser;
import java.nio.file.Path;

/**
 * Pictures of a report: {@code Screenshots REPORT PICTURE} takes its top for the README, and {@code
 * Screenshots REPORT FOLDER/ all} takes all of it in each way that it must be legible.
 */
public final class Screenshots {
  private static final int SHEET = 1500;

  private Screenshots() {}

  public static void main(String[] args) {
    Path report = Path.of(args[0]).toAbsolutePath();
    Path out = Path.of(args[1]);
    try (Browser browser = Browser.start()) {
      if (args.length > 2) {
        whole(browser.open(report, 1200, ColorScheme.LIGHT), out.resolve("desktop"));
        whole(browser.open(report, 1200, ColorScheme.DARK), out.resolve("dark"));
        whole(browser.open(report, 375, ColorScheme.LIGHT), out.resolve("phone"));
        Page grey = browser.open(report, 1200, ColorScheme.LIGHT);
        grey.evaluate("document.documentElement.style.filter = 'grayscale(1)'");
        whole(grey, out.resolve("grey"));
      } else {
        Page tab = browser.open(report, 1080, ColorScheme.LIGHT);
        var charts = requireNonNull(tab.locator("figure:visible").first().boundingBox());
        tab.screenshot(
            new Page.ScreenshotOptions()
                .setPath(out)
                .setFullPage(true)
                .setClip(0, 0, 1080, charts.y + charts.height + 10));
      }
      browser.closeTabs().forEach(System.err::println);
    }
  }

  private static void whole(Page tab, Path prefix) {
    int height = (int) requireNonNull(tab.evaluate("document.documentElement.scrollHeight"));
    for (int sheet = 0; sheet * SHEET < height; sheet++) {
      tab.screenshot(
          new Page.ScreenshotOptions()
              .setPath(Path.of(prefix + "-" + (sheet + 1) + ".png"))
              .setFullPage(true)
              .setClip(0, sheet * SHEET, requireNonNull(tab.viewportSize()).width, SHEET));
    }
  }
}
