@import io.skewbench.views.document.Ratios
@param Ratios ratios
<div class="ratios" style="--one: ${ratios.at(1)}%">
  <h4>${ratios.title()} <small>${ratios.caption()}</small></h4>
  @for(Ratios.Row row : ratios.rows())
    <div class="ratio ${row.tone().style()}">
      <span class="name">${row.label()}</span>
      <span class="track" aria-hidden="true">
        @if(!Double.isNaN(row.low()))
          <i class="interval" style="left: ${ratios.at(row.low())}%; right: calc(100% - ${ratios.at(row.high())}%)"></i>
        @endif
        @if(!Double.isNaN(row.ratio()))
          <i class="estimate" style="left: ${ratios.at(row.ratio())}%"></i>
        @endif
      </span>
      <span class="verdict"><span class="sign" aria-hidden="true">${row.tone().sign()}</span> ${row.figures()} <b>${row.words()}</b></span>
    </div>
  @endfor
  <div class="ratio axis" aria-hidden="true">
    <span class="track">
      @for(Ratios.Tick tick : ratios.ticks())
        <i style="left: ${tick.at()}%">${tick.label()}</i>
      @endfor
    </span>
  </div>
</div>
