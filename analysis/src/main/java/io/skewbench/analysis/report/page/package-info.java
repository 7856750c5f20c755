/** What a page is made of, and how it becomes one HTML file that needs no network. */
@NullMarked
package io.skewbench.analysis.report.page;

import org.jspecify.annotations.NullMarked;
