// Draws each element's data-chart, a record of the charts package, when it nears the screen.
// Names come from users, so they reach the page only as textContent or as SVG text.
(() => {
  'use strict';

  const PENS = [
    { symbol: 'circle', glyph: '●', dash: 'dashed' },
    { symbol: 'rect', glyph: '■', dash: 'solid' },
    { symbol: 'triangle', glyph: '▲', dash: 'dotted' },
    { symbol: 'diamond', glyph: '◆', dash: [10, 3, 2, 3] },
    { symbol: 'emptyCircle', glyph: '○', dash: 'solid' },
    { symbol: 'emptyRect', glyph: '□', dash: 'dashed' },
    { symbol: 'emptyTriangle', glyph: '△', dash: 'solid' },
    { symbol: 'emptyDiamond', glyph: '◇', dash: 'dotted' },
  ];
  const COLOURS = 6;
  const CHARACTER = 7;
  const MOST_KEYED = 12;
  const plain = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
  const compact = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, notation: 'compact' });

  const colour = name => getComputedStyle(document.body).getPropertyValue('--' + name).trim();
  const pen = index => ({ ...PENS[index % PENS.length], name: 'pen' + (index % COLOURS) });
  const amount = (value, scale) => `${plain.format(value / scale.per)} ${scale.unit}`.trim();
  const tick = (value, scale) => `${(scale.max / scale.per < 1e4 ? plain : compact).format(value)} ${scale.unit}`.trim();
  const element = (tag, className, textContent) =>
    Object.assign(document.createElement(tag), { className, textContent });

  const tooltip = (trigger, text) => ({
    trigger,
    confine: true,
    backgroundColor: colour('card'),
    borderColor: colour('rule'),
    textStyle: { color: colour('ink') },
    formatter: hovered => element('div', 'tip', text(hovered)),
  });

  const valueAxis = (scale, splitNumber) => ({
    type: 'value',
    min: 0,
    splitNumber,
    axisLine: { show: false, onZero: false },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: colour('rule') } },
    axisLabel: {
      color: colour('muted'),
      hideOverlap: true,
      formatter: value => (value ? tick(value, scale) : '0'),
    },
  });

  // Panels of one figure share an axis because each is told the same maximum.
  const sharedAxis = (scale, splitNumber) => {
    const axis = valueAxis(scale, splitNumber);
    return { ...axis, max: (scale.max / scale.per) * 1.02 || 1, axisLabel: { ...axis.axisLabel, showMaxLabel: false } };
  };

  const stepAxis = (data, name, interval = 'auto') => ({
    type: 'category',
    data,
    name,
    nameLocation: 'middle',
    nameGap: 24,
    nameTextStyle: { color: colour('muted') },
    axisTick: { show: false },
    axisLine: { onZero: false, lineStyle: { color: colour('muted') } },
    axisLabel: { color: colour('muted'), interval, hideOverlap: true },
  });

  // Labels that fit the room and still differ: as they are, without what they share, or numbered.
  function distinct(labels, room) {
    const fit = candidates => candidates.every(label => label.length * CHARACTER <= room);
    if (fit(labels)) return { shown: labels };
    const parts = labels.map(label => label.split(/(?<=[^\p{L}\p{N}])|(?=[^\p{L}\p{N}])/u));
    const shared = end => parts.every(part => part.length > 1 && part.at(end) === parts[0].at(end));
    while (shared(0)) parts.forEach(part => part.shift());
    while (shared(-1)) parts.forEach(part => part.pop());
    const cut = parts.map(part => part.join(''));
    const shown = fit(cut) ? cut : labels.map((_, step) => `#${step + 1}`);
    return { shown, key: labels.length > MOST_KEYED ? '' : labels.map((label, step) => `${shown[step]}: ${label}`).join('\n') };
  }

  // ECharts' own logarithmic axis has only whole decades, so logarithms go on a plain one.
  function roundValues(least, most) {
    const decades = Math.log10(most / least);
    const multiples = decades > 2.4 ? [1] : decades > 0.9 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
    const all = [];
    for (let power = Math.floor(Math.log10(least)) - 1; power <= Math.log10(most) + 1; power++) {
      all.push(...multiples.map(multiple => multiple * 10 ** power));
    }
    return all.slice(all.findLastIndex(value => value <= least), all.findIndex(value => value > most) + 1);
  }

  const rules = (data, label, lineStyle) => ({
    type: 'line',
    data: [],
    markLine: { silent: true, symbol: 'none', precision: 9, z: 1, data, lineStyle, label: { formatter: ({ name }) => name, ...label } },
  });

  const whiskers = (data, stroke) => ({
    type: 'custom',
    silent: true,
    encode: { x: 0, y: [1, 2] },
    data,
    renderItem(_, api) {
      const [x, low] = api.coord([api.value(0), api.value(1)]);
      const [, high] = api.coord([api.value(0), api.value(2)]);
      const points = [[x - 3, low], [x + 3, low], [x, low], [x, high], [x - 3, high], [x + 3, high]];
      return { type: 'polyline', shape: { points }, style: { stroke, fill: 'none', opacity: 0.6 } };
    },
  });

  const KINDS = {
    Lines({ stepTitle, steps, scale, series, places, logPlaces, least, marks }, box) {
      const width = box.clientWidth - 80;
      const x = step => (!places ? step : logPlaces ? Math.log10(places[step]) : places[step]);
      const y = value => (least ? Math.log10(value / scale.per) : value / scale.per);
      const span = x(steps.length - 1) - x(0) || 1;
      const { shown, key } = places ? { shown: steps } : distinct(steps, width / Math.min(steps.length, MOST_KEYED));
      const placed = [];
      steps.forEach((name, step) => {
        const last = placed.at(-1);
        const apart = last && ((x(step) - last.xAxis) / span) * width * 0.9;
        if (places && (!last || apart >= ((name.length + last.name.length) / 2 + 1) * CHARACTER)) placed.push({ xAxis: x(step), name });
      });
      const levels = least ? roundValues(least / scale.per, scale.max / scale.per) : [];
      const faint = [{ position: 'start', color: colour('muted'), distance: 8 }, { color: colour('rule'), type: 'solid' }];
      if (box.nextElementSibling?.className === 'key') box.nextElementSibling.remove();
      if (key) box.after(element('p', 'key', key));
      return {
        grid: { left: 62, right: 14, top: 22, bottom: 42 },
        xAxis: !places ? stepAxis(shown, stepTitle) : {
          ...stepAxis(undefined, stepTitle),
          type: 'value',
          min: x(0) - span / 20,
          max: x(steps.length - 1) + span / 20,
          axisLine: { show: false },
          axisLabel: { show: false },
          splitLine: { show: false },
        },
        yAxis: least ? { show: false, min: Math.log10(levels[0]), max: Math.log10(levels.at(-1)) } : valueAxis(scale, 4),
        tooltip: tooltip('axis', ([{ value: [place] }]) => {
          const step = steps.findIndex((_, index) => x(index) === place);
          return [
            `${stepTitle} ${steps[step]}`,
            ...series.flatMap(({ name, points }) =>
              points.filter(p => p.step === step).map(p => `${name}: ${amount(p.value, scale)}`)),
          ].join('\n');
        }),
        series: [
          ...series.flatMap(({ points }, index) => {
            const { name, symbol, dash } = pen(series.length === 1 ? 1 : index);
            const data = points.map(p => [x(p.step), y(p.value)]);
            return [
              { type: 'line', z: 6, data, symbol, symbolSize: 8, color: colour(name), lineStyle: { type: dash } },
              whiskers(points.filter(p => p.high > p.low).map(p => [x(p.step), y(p.low), y(p.high)]), colour(name)),
            ];
          }),
          rules([...placed, ...levels.map(level => ({ yAxis: Math.log10(level), name: tick(level, scale) }))], ...faint),
          rules(Object.entries(marks).map(([step, name]) => ({ xAxis: x(Number(step)), name })),
            { position: 'end', color: colour('ink'), fontWeight: 600 }, { color: colour('ink'), type: 'dashed' }),
        ],
      };
    },

    Bars: ({ pen: index, scale, each, values, limit }, box) => ({
      grid: { left: 68, right: 6, top: 8, bottom: 20 },
      xAxis: stepAxis(values.map((_, bar) => String(bar * each)), '', Math.floor((values.length - 1) / (box.clientWidth / 70))),
      yAxis: sharedAxis(scale, 3),
      tooltip: tooltip('axis', ([{ dataIndex: bar }]) =>
        `${each > 1 ? `largest of ${each} from ` : ''}#${bar * each}: ${amount(values[bar], scale)}`),
      series: {
        type: 'bar',
        data: values.map(value => value / scale.per),
        color: colour(pen(index).name),
        barCategoryGap: '20%',
        barMinWidth: 1.5,
        barMaxWidth: 48,
        markLine: {
          silent: true,
          symbol: 'none',
          label: { show: false },
          lineStyle: { color: colour('ink'), type: 'dashed' },
          data: limit == null ? [] : [{ yAxis: limit / scale.per }],
        },
      },
    }),

    Timeline({ pen: index, scale, lanes, bars }, box) {
      const ink = colour(pen(index).name);
      const paper = colour('paper');
      const styles = {
        SLOWEST: { fill: ink },
        FOCUS: { fill: echarts.color.lerp(0.45, [paper, ink]), stroke: paper, lineWidth: 0.5 },
        OTHER: { fill: colour('card'), stroke: colour('muted'), lineWidth: 0.5 },
      };
      return {
        grid: { left: 6, right: 20, top: 4, bottom: 22 },
        xAxis: sharedAxis(scale, box.clientWidth < 500 ? 3 : 6),
        yAxis: { show: false, min: 0, max: Math.max(1, lanes), inverse: true },
        tooltip: tooltip('item', ({ dataIndex }) => {
          const [, start, end, , stage, tasks, read] = bars[dataIndex];
          return `${tasks > 1 ? `${plain.format(tasks)} tasks from` : 'A task of'} stage ${stage}\n`
            + `${plain.format(end - start)} ms, read ${plain.format(read / 2 ** 20)} MiB`;
        }),
        series: {
          type: 'custom',
          progressive: 0,
          encode: { x: [1, 2], y: 0 },
          data: bars.map(([lane, start, end]) => [lane, start / scale.per, end / scale.per]),
          renderItem({ dataIndex }, api) {
            const [lane, start, end, role] = bars[dataIndex];
            const [left, top] = api.coord([start / scale.per, lane + 0.08]);
            const [right, bottom] = api.coord([end / scale.per, lane + 0.92]);
            const shape = { x: left, y: top, width: Math.max(1, right - left), height: bottom - top };
            return { type: 'rect', shape, style: styles[role], z2: role === 'SLOWEST' ? 1 : 0 };
          },
        },
      };
    },
  };

  function legend(series) {
    const list = element('p', 'legend', '');
    series.forEach(({ name }, index) => {
      const glyph = element('i', '', pen(index).glyph);
      glyph.style.color = `var(--${pen(index).name})`;
      list.appendChild(element('span', '', name)).prepend(glyph);
    });
    return list;
  }

  const drawn = new Map();
  const resized = new ResizeObserver(entries => entries
    .filter(({ target }) => target.clientWidth && target.clientWidth !== drawn.get(target).getWidth())
    .forEach(({ target }) => {
      drawn.get(target).resize();
      draw(target);
    }));

  function draw(box) {
    const chart = JSON.parse(box.dataset.chart);
    if (!drawn.has(box)) {
      if (chart.series?.length > 1) box.before(legend(chart.series));
      if (chart.lanes) box.style.height = `${26 + Math.min(160, 24 + 11 * chart.lanes)}px`;
      drawn.set(box, echarts.init(box, null, { renderer: 'svg' }));
      resized.observe(box);
    }
    const textStyle = { fontFamily: getComputedStyle(box).fontFamily };
    drawn.get(box).setOption({ animation: false, textStyle, ...KINDS[chart.kind](chart, box) }, true);
  }

  const boxes = [...document.querySelectorAll('.chart')];
  const nearing = new IntersectionObserver(entries => entries
    .filter(({ isIntersecting, target }) => isIntersecting && !drawn.has(target))
    .forEach(({ target }) => draw(target)), { rootMargin: '800px' });
  boxes.forEach(box => nearing.observe(box));
  addEventListener('beforeprint', () => boxes.filter(box => box.clientWidth).forEach(draw));
  matchMedia('screen and (prefers-color-scheme: dark)')
    .addEventListener('change', () => [...drawn.keys()].forEach(draw));

  document.querySelectorAll('.choice').forEach(choice => {
    const [, ...options] = choice.children;
    choice.querySelector('select').addEventListener('change', ({ target }) =>
      options.forEach((option, index) => { option.hidden = index !== target.selectedIndex; }));
  });
})();
