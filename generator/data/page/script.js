'use strict';
// Everything from the user's files goes in through textContent, so it stays text.

const data = JSON.parse(document.getElementById('data').textContent);
const byId = (id) => document.getElementById(id);

// Where each kind of file sits in the diagram: [column, lane], and the kinds that it is made from.
const places = {
    'source' : [ 1, 0, [] ],
    'preprocess' : [ 2, 0, [ 'source' ] ],
    'compile' : [ 3, 0, [ 'preprocess' ] ],
    'assemble' : [ 6, 0, [ 'compile' ] ],
    'host-preprocess' : [ 2, 0, [ 'source' ] ],
    'split' : [ 3, 0, [ 'host-preprocess' ] ],
    'host-object' : [ 6, 0, [ 'split', 'fatbin' ] ],
    'device-preprocess' : [ 2, 1, [ 'source' ] ],
    'ptx' : [ 3, 1, [ 'device-preprocess' ] ],
    'cubin' : [ 4, 1, [ 'ptx' ] ],
    'fatbin' : [ 5, 1, [ 'cubin' ] ],
};
const paneTitles = {
    'source' : 'source',
    'preprocess' : 'preprocessed',
    'compile' : 'assembly',
    'host-preprocess' : 'preprocessed',
    'device-preprocess' : 'preprocessed',
    'split' : 'host code',
    'ptx' : 'PTX',
};
const state = {
    unit : null,
    file : null,
    line : 0
};
const wires = [];

function add(parent, tag, className = '', text = '')
{
    const element = parent.appendChild(document.createElement(tag));
    if (className)
        element.className = className;
    element.textContent = text;
    return element;
}

function addButton(parent, className, text, action)
{
    const button = add(parent, 'button', className, text);
    button.type = 'button';
    button.addEventListener('click', action);
    return button;
}

const isObject = (file) => file.view === 'symbols';

function addNode(parent, unit, file)
{
    const lane = places[file.kind]?.[1] ? ' gpu' : '';
    const classes = `node ${file.kind}${lane}${file.failed ? ' failed' : ''}`;
    file.node = addButton(parent, classes, '', () => {
        show(unit, file);
        byId('detail').scrollIntoView({block : 'nearest'});
    });
    const isLong = unit && file.kind !== 'source' && !isObject(file);
    add(file.node, 'span', '', isLong ? file.name.replace(stemOf(unit), '') : file.name);
    add(file.node, 'small', '', file.failed ? 'failed' : file.size);
    file.node.setAttribute('aria-label', `${file.name}, ${file.label || 'source'}`);
}

function stemOf(unit)
{
    return unit[0].name.replace(/^.*\//, '').replace(/\.[^.]*$/, '');
}

function drawUnit(diagram, unit, row)
{
    const group = add(diagram, 'div', 'unit');
    const drawn =
        unit.filter((file, i) => places[file.kind] &&
                                 unit.findIndex((other) => other.kind === file.kind) === i);
    const lanes = drawn.some((file) => places[file.kind][1]) ? 2 : 1;
    for (const file of drawn) {
        const [column, lane, sources] = places[file.kind];
        addNode(group, unit, file);
        file.node.style.gridArea =
            `${row + lane} / ${column} / span ${file.kind === 'source' ? lanes : 1}`;
        for (const from of drawn.filter((other) => sources.includes(other.kind)))
            wires.push({from, to : file, unit});
        if (isObject(file) && data.link.length)
            wires.push({from : file, to : data.link[data.link.length - 1], unit});
    }
    return lanes;
}

function drawDiagram()
{
    const diagram = byId('diagram');
    diagram.appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'svg'))
        .setAttribute('aria-hidden', 'true');
    const stages = [
        [ 'Source', '1' ], [ '1 Preprocess', '2' ], [ '2 Compile', '3' ], [ '3 Assemble', '4 / 7' ],
        [ '4 Link', '7' ]
    ];
    for (const [title, columns] of stages)
        add(diagram, 'div', 'stage', title).style.gridColumn = columns;
    let row = 2;
    for (const unit of data.units)
        row += drawUnit(diagram, unit, row);

    const ending = add(diagram, 'div', 'ending');
    ending.style.gridArea = `2 / 7 / ${row}`;
    for (const file of data.link)
        addNode(ending, null, file);
    const libraries = new Set(data.symbols.filter((s) => s.fromLibrary).map((s) => s.supplier));
    const list = add(ending, 'div', 'libraries');
    for (const library of libraries)
        add(list, 'div', '', `+ ${library}`);
    if (diagram.querySelector('.gpu')) {
        const key = add(diagram, 'div', 'key');
        add(key, 'b', '', 'Blue is code for the CPU. ');
        add(key, 'b', '', 'Green is code for the GPU.');
    }
}

function drawWires()
{
    const svg = byId('diagram').querySelector('svg');
    const origin = svg.getBoundingClientRect();
    svg.replaceChildren();
    for (const {from, to, unit} of wires) {
        const a = from.node.getBoundingClientRect(), b = to.node.getBoundingClientRect();
        const x1 = a.right - origin.left, y1 = a.top + a.height / 2 - origin.top;
        const x2 = b.left - origin.left, y2 = b.top + b.height / 2 - origin.top;
        const middle = (x1 + x2 - 5) / 2;
        const path = svg.appendChild(document.createElementNS(svg.namespaceURI, 'path'));
        path.setAttribute('d', `M${x1} ${y1} C${middle} ${y1} ${middle} ${y2} ${x2 - 5} ${y2} H${
                                   x2} m-5 -3.5 l5 3.5 l-5 3.5`);
        path.classList.toggle('current', unit === state.unit);
    }
}

function showDetail(file)
{
    const detail = byId('detail');
    detail.replaceChildren();
    add(detail, 'h2', '', file.label ? `${file.label}: ${file.name}` : file.name);
    if (file.about)
        add(detail, 'p', '',
            file.failed ? file.about : `${file.about} (${file.size}, ${file.time})`);
    if (file.command)
        add(detail, 'pre', '', file.command).tabIndex = 0;
    if (file.messages)
        add(detail, 'pre', 'messages', file.messages).tabIndex = 0;
}

function addLine(box, file, text, origin)
{
    const line = add(box, 'div', origin === true ? 'line remark' : 'line',
                     origin === true ? `\u2026 ${text}` : text);
    const name = isObject(file) && origin !== true ? text.slice(2) : '';
    if (origin > 0 && origin !== true)
        line.dataset.line = origin;
    if (data.symbols.some((symbol) => symbol.name === name)) {
        line.textContent = text.slice(0, 2);
        line.dataset.symbol = name;
        addButton(line, 'jump', name, () => showSymbolRow(name));
    }
}

function addPane(file)
{
    const pane = add(byId('panes'), 'div', `pane ${file.kind}`);
    const title = add(pane, 'h3', '', `${file.name} `);
    add(title, 'small', '', paneTitles[file.kind] || '');
    const box = add(pane, 'div', 'lines');
    box.tabIndex = 0;
    box.setAttribute('role', 'group');
    box.setAttribute('aria-label', file.kind === 'source'
                                       ? `${file.name}. The arrow keys choose a line.`
                                       : file.name);
    for (const [text, origin] of file.lines)
        addLine(box, file, text, origin);
    box.addEventListener('click', (event) => {
        const line = event.target.closest('[data-line]');
        if (line)
            pickLine(Number(line.dataset.line), box);
    });
    if (file.kind === 'source')
        box.addEventListener('keydown', (event) => moveLine(event, file.lines.length));
}

function moveLine(event, count)
{
    const moves =
        {ArrowDown : 1, ArrowUp : -1, PageDown : 10, PageUp : -10, End : count, Home : -count};
    if (!(event.key in moves))
        return;
    event.preventDefault();
    pickLine(Math.min(count, Math.max(1, state.line + moves[event.key])));
}

function reveal(line)
{
    line.parentElement.scrollTop = line.offsetTop - line.parentElement.clientHeight / 3;
}

// Lights the line in every pane, and scrolls to it in all but the one that was clicked.
function pickLine(number, clicked)
{
    state.line = number;
    for (const box of document.querySelectorAll('.lines')) {
        box.querySelectorAll('.lit').forEach((line) => line.classList.remove('lit'));
        const lines = box.querySelectorAll(`[data-line="${number}"]`);
        lines.forEach((line) => line.classList.add('lit'));
        if (lines.length && box !== clicked)
            reveal(lines[0]);
    }
}

// A line worth starting on: one that became several instructions.
function firstLineOf(unit)
{
    const code = unit.find((file) => file.view === 'instructions');
    const lines = code ? code.lines.filter(([, origin ]) => origin > 0 && origin !== true) : [];
    const telling =
        lines.find(([ text ]) => /\badd(\.rn)?\.f|\bcall|\bbl\b/.test(text)) || lines[0];
    return telling ? telling[1] : 0;
}

function panesFor(unit, file)
{
    if (!unit)
        return [];
    if (!(file.kind in paneTitles))
        return [ unit[0], file ];
    const isHostSide = file.kind === 'host-preprocess' || file.kind === 'split';
    const kinds = [ 'source', 'preprocess', 'compile' ].concat(
        isHostSide ? [ 'host-preprocess', 'split' ] : [ 'device-preprocess', 'ptx' ]);
    return unit.filter((each) => kinds.includes(each.kind) && !each.failed);
}

function show(unit, file)
{
    if (unit && unit !== state.unit)
        state.line = firstLineOf(unit);
    Object.assign(state, {unit, file});
    for (const node of document.querySelectorAll('.node'))
        node.setAttribute('aria-pressed', node === file.node);
    showDetail(file);
    byId('panes').replaceChildren();
    panesFor(unit, file).forEach(addPane);
    pickLine(state.line);
    drawWires();
}

function showSymbolRow(name)
{
    for (const row of byId('symbols').children) {
        row.classList.toggle('lit', row.dataset.symbol === name);
        if (row.dataset.symbol === name)
            row.focus();
    }
}

function showSymbolIn(unit, object, name)
{
    show(unit, object);
    const line = [...document.querySelectorAll('.line[data-symbol]') ].find(
        (each) => each.dataset.symbol === name);
    line.classList.add('lit');
    line.querySelector('button').focus();
}

function addFileName(cell, fileName, symbol)
{
    const unit =
        data.units.find((files) => files.some((file) => isObject(file) && file.name === fileName));
    if (unit)
        addButton(cell, 'jump', fileName,
                  () => showSymbolIn(unit, unit.find(isObject), symbol.name));
    else
        cell.append(fileName);
}

function drawSymbols()
{
    const rank = (symbol) => symbol.supplier ? 1 + symbol.fromLibrary : 0;
    const symbols = [...data.symbols ].sort((a, b) => rank(a) - rank(b) ||
                                                      a.supplier.localeCompare(b.supplier));
    for (const symbol of symbols) {
        const row = add(byId('symbols'), 'tr');
        row.dataset.symbol = symbol.name;
        row.tabIndex = -1;
        add(row, 'td', '', symbol.name);
        add(row, 'td', symbol.plain === symbol.name ? 'quiet' : '', symbol.plain);
        const nobody = symbol.name === 'main' ? 'the start-up code' : 'no other object';
        const needers = symbol.neededBy.length ? add(row, 'td') : add(row, 'td', 'quiet', nobody);
        for (const name of symbol.neededBy)
            addFileName(needers, name, symbol);
        if (symbol.supplier)
            addFileName(add(row, 'td'), symbol.supplier, symbol);
        else
            add(row, 'td', 'missing', 'nothing');
    }
    byId('link').hidden = !symbols.length;
}

function start()
{
    const root = document.documentElement, dark = matchMedia('(prefers-color-scheme: dark)');
    root.classList.toggle('dark', dark.matches);
    dark.addEventListener('change', () => root.classList.toggle('dark', dark.matches));
    byId('theme').addEventListener('click', () => root.classList.toggle('dark'));
    byId('program').textContent = data.program;
    document.title = `From source to ${data.program}`;
    for (const remark of data.remarks)
        add(byId('remarks'), 'li', '', remark);
    drawDiagram();
    drawSymbols();

    const files = data.units.flat().concat(data.link);
    const file =
        files.find((each) => each.failed) || files.find((each) => each.kind === 'ptx') || files[0];
    const unit = data.units.find((each) => each.includes(file)) || null;
    show(unit, file.failed ? file : unit[0]);
    addEventListener('resize', drawWires);
}

start();
