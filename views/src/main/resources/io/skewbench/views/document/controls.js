// What a reader can do on a page: copy, filter and sort. Users' text is only ever set as text.
(() => {
  'use strict';

  const MANY = 15;
  const MULTIPLES = {
    ns: 1e-6, us: 1e-3, s: 1e3, min: 6e4, h: 3.6e6, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40,
  };
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // navigator.clipboard exists only on https and in files; a CI server often has plain http.
  all('.code').forEach(code => {
    const button = code.querySelector('button');
    const text = code.querySelector('pre');
    const put = event => {
      event.clipboardData.setData('text/plain', text.textContent);
      event.preventDefault();
    };
    button.addEventListener('click', () => {
      getSelection().selectAllChildren(text);
      addEventListener('copy', put);
      button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
      removeEventListener('copy', put);
      setTimeout(() => { button.textContent = 'Copy'; }, 1500);
    });
  });

  all('.diff').forEach(diff => diff.replaceChildren(...diff.textContent.split(/(?<=\n)/).map(textContent =>
    element('span', { textContent, className: { '+': 'added', '-': 'removed', '@': 'hunk' }[textContent[0]] ?? '' }))));

  // A name wraps between its words. Only a word wider than its box breaks, and then at a dot, a capital or a value.
  all('.ratio .name, tbody th').forEach(name => name.replaceChildren(...name.textContent.split(/( )/).map(word => {
    const box = element('span', { className: 'word' });
    box.append(...word.split(/(?<=\D[./_$,])|(?<=[a-z])(?=[A-Z])|(?<==)/).flatMap(part => [element('wbr'), part]).slice(1));
    return word === ' ' ? word : box;
  })));

  function magnitude(text) {
    const [, number, unit] = /^([-+−]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?) ?([a-z]*)/i.exec(text) ?? [];
    return number ? Number(number.replaceAll(',', '').replace('−', '-')) * (MULTIPLES[unit] ?? 1) : NaN;
  }

  function sort(table, head) {
    const sign = head.ariaSort === 'ascending' ? -1 : 1;
    all('thead th', table).forEach(other => other.removeAttribute('aria-sort'));
    head.ariaSort = sign > 0 ? 'ascending' : 'descending';
    const cells = all('tbody tr', table).map(row => {
      const text = row.cells[head.cellIndex]?.textContent ?? '';
      return { row, text, value: magnitude(text) };
    });
    cells.sort((a, b) => isNaN(a.value) - isNaN(b.value)
      || sign * (a.value - b.value || a.text.localeCompare(b.text, 'en', { numeric: true })));
    table.tBodies[0].append(...cells.map(({ row }) => row));
  }

  const overflowing = new ResizeObserver(entries => entries.forEach(({ target }) => {
    target.previousElementSibling.hidden = target.scrollWidth <= target.clientWidth + 1;
  }));
  all('.scrolls').forEach(box => {
    const table = box.firstElementChild;
    const rows = all('tbody tr', table);
    box.before(element('p', { className: 'more', textContent: 'Scroll sideways for more →', hidden: true }));
    overflowing.observe(box);
    all('thead th', table).forEach((head, column) => {
      const cells = rows.map(row => row.cells[column]).filter(Boolean);
      if (column > 0 && cells.every(cell => isNaN(magnitude(cell.textContent)))) {
        [head, ...cells].forEach(cell => cell.classList.add('words'));
      }
      cells.filter(cell => cell.textContent.length > 45).forEach(cell => cell.classList.add('prose'));
      if (rows.length > 5 && head.textContent) {
        head.replaceChildren(element('button', { type: 'button', textContent: head.textContent, onclick: () => sort(table, head) }));
      }
    });
  });

  const groups = [
    ...all('main .scrolls').map(box => ({ box, title: box.querySelector('th'), items: all('tbody tr', box) })),
    ...all('main .ratios').map(box => ({ box, title: box.querySelector('h4'), items: all('.ratio:not(.axis)', box) })),
    ...all('main .figures:not(.choice *)').map(box => ({ box, items: all('figure', box) })),
  ];
  const items = groups.flatMap(({ title, items: members }) => members.map(item => ({
    item,
    text: [title, ...item.children].map(part => part?.textContent).join(' ').toLowerCase(),
  })));
  if (items.length > 4 * MANY || groups.some(group => group.items.length > MANY)) {
    const input = element('input', { type: 'search', placeholder: 'Filter rows and charts', ariaLabel: 'Filter rows and charts' });
    const count = element('span', { ariaLive: 'polite' });
    const bar = element('div', { className: 'filter' });
    bar.append(input, count);
    document.querySelector('main').prepend(bar);
    input.addEventListener('input', () => {
      const words = input.value.toLowerCase().split(' ').filter(Boolean);
      items.forEach(({ item, text }) => { item.hidden = !words.every(word => text.includes(word)); });
      groups.forEach(group => { group.box.hidden = group.items.every(item => item.hidden); });
      count.textContent = words.length ? `${items.filter(({ item }) => !item.hidden).length} of ${items.length}` : '';
    });
  }
})();
