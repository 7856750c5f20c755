@import io.skewbench.views.document.Assets
@import io.skewbench.views.document.Document
@param Document page
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="generator" content="skewbench">
  <meta http-equiv="Content-Security-Policy" content="${Assets.POLICY}">
  <title>${page.subject()} · skewbench</title>
  <style>$unsafe{Assets.STYLE}</style>
</head>
<body>
  <header>
    <p class="subject"><b>skewbench</b> ${page.subject()}</p>
    <h1>${page.headline()}</h1>
    @template.blocks(page.opening())
  </header>
  @if(page.sections().size() > 1)
    <nav aria-label="Contents">
      @for(int i = 0; i < page.sections().size(); i++)
        <a href="#part-${i}">${page.sections().get(i).title()}</a>
      @endfor
    </nav>
  @endif
  <main>
    <noscript><p class="warning">The charts need JavaScript; everything else is here without it.</p></noscript>
    @for(int i = 0; i < page.sections().size(); i++)
      !{var section = page.sections().get(i);}
      <section id="part-${i}">
        <h2>${section.title()}</h2>
        @if(!section.about().isEmpty())
          <p class="about">${section.about()}</p>
        @endif
        @template.blocks(section.blocks())
      </section>
    @endfor
  </main>
  <script>$unsafe{Assets.SCRIPT}</script>
</body>
</html>
