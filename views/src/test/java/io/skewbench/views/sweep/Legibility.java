package io.skewbench.views.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.nio.file.Path;
import java.util.List;

/** What every page must be on a phone, checked on one that a real run wrote. */
public final class Legibility {
  private static final int PHONE = 360;

  private static final String FAULTS =
      """
      () => {
        const shown = selector => [...document.querySelectorAll(selector)].filter(each => each.getClientRects().length);
        const faults = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
        for (const chart of shown('.chart, .axis')) {
          const labels = [...chart.querySelectorAll('text, i')].map(label => [label.textContent, label.getBoundingClientRect()]);
          if (!labels.length) faults.push(`not drawn: ${chart.ariaLabel}`);
          labels.forEach(([one, a], index) => labels.slice(index + 1).forEach(([other, b]) => {
            if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2) {
              faults.push(`${one} collides with ${other} in ${chart.ariaLabel}`);
            }
          }));
        }
        return faults.concat(shown('.scrolls')
          .filter(box => box.scrollWidth > box.clientWidth + 1 && box.previousElementSibling.hidden)
          .map(box => `scrolls in secret: ${box.querySelector('th').textContent}`));
      }
      """;

  private Legibility() {}

  /** Without a browser it only says so, unless one is required. */
  public static void check(Path... reports) {
    if (Browser.find().isEmpty() && !Boolean.getBoolean("skewbench.browser.required")) {
      System.err.println("Not opening " + List.of(reports) + ": " + Browser.MISSING);
      return;
    }
    try (Browser browser = Browser.start()) {
      for (Path report : reports) {
        Page tab = browser.open(report, PHONE, ColorScheme.LIGHT);
        check(tab);
        assertThat(tab.locator("body").innerText()).doesNotContain(report.getParent().toString());
        assertThat(browser.closeTabs()).isEmpty();
      }
    }
  }

  static void check(Page tab) {
    tab.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
    assertThat((List<?>) tab.evaluate(FAULTS)).isEmpty();
  }
}
