@import io.skewbench.views.charts.Figure
@param Figure figure
<figure class="${figure.wide() ? "wide" : null}">
  <h4>${figure.title()}</h4>
  @for(Figure.Panel panel : figure.panels())
    @if(!panel.label().isEmpty())
      <p class="panel"><b>${panel.label()}</b> ${panel.summary()}</p>
    @endif
    <div class="chart" role="img" aria-label="${figure.title()} ${panel.label()}" data-chart="${panel.chart().json()}"></div>
  @endfor
  @if(!figure.caption().isEmpty())
    <figcaption>${figure.caption()}</figcaption>
  @endif
</figure>
