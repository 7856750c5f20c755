@import io.skewbench.views.document.Block
@import io.skewbench.views.document.Ratios
@import java.util.List
@param List<Block> blocks
@for(Block block : blocks)
  @if(block instanceof Block.Heading heading)
    <h3>${heading.text()}</h3>
  @elseif(block instanceof Block.Paragraph paragraph)
    <p>${paragraph.text()}</p>
  @elseif(block instanceof Block.Warning warning)
    <p class="warning">${warning.text()}</p>
  @elseif(block instanceof Block.Callout callout)
    <div class="finding ${callout.tone().style()}">
      <span class="sign" aria-hidden="true">${callout.tone().sign()}</span>
      <div>
        <p class="topic">${callout.topic()}</p>
        <p class="sentence">${callout.sentence()}</p>
        @template.blocks(callout.detail())
      </div>
    </div>
  @elseif(block instanceof Block.Code code)
    <div class="code">
      <p>${code.title()} <button type="button">Copy</button></p>
      <pre>${code.text()}</pre>
    </div>
  @elseif(block instanceof Block.Diff diff)
    <div class="code">
      <p>${diff.title()} <button type="button">Copy</button></p>
      <pre class="diff">${diff.text()}</pre>
    </div>
  @elseif(block instanceof Block.Items items)
    <details open="${items.open()}">
      <summary>${items.title()}</summary>
      <ul>
        @for(String item : items.items())
          <li>${item}</li>
        @endfor
      </ul>
    </details>
  @elseif(block instanceof Block.Folded folded)
    <details>
      <summary>${folded.title()}</summary>
      @template.blocks(folded.blocks())
    </details>
  @elseif(block instanceof Block.OnPage detail)
    @template.blocks(detail.blocks())
  @elseif(block instanceof Block.Facts facts && !facts.facts().isEmpty())
    <dl>
      @for(Block.Fact fact : facts.facts())
        <dt>${fact.name()}</dt>
        <dd>${fact.value()}</dd>
      @endfor
    </dl>
  @elseif(block instanceof Block.Table table)
    @template.table(table)
  @elseif(block instanceof Ratios ratios)
    @template.ratios(ratios)
  @elseif(block instanceof Block.Figures figures)
    <div class="figures">
      @for(var figure : figures.figures())
        @template.figure(figure)
      @endfor
    </div>
  @elseif(block instanceof Block.Choice choice)
    <div class="choice">
      <label>${choice.prompt()}
        <select autocomplete="off">
          @for(Block.Option option : choice.options())
            <option selected="${option.chosen()}">${option.label()}</option>
          @endfor
        </select>
      </label>
      @for(Block.Option option : choice.options())
        <div hidden="${!option.chosen()}">
          @template.blocks(List.of(option.block()))
        </div>
      @endfor
    </div>
  @endif
@endfor
