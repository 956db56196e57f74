'use strict';
// Usage: node checks.js CHECK PAGE.html [PICTURE.png WIDTH HEIGHT light|dark]

const assert = require('node:assert/strict');
const fs = require('node:fs');
const os = require('node:os');
const {open} = require('./chromium.js');

const lit = async (page, pane) => (await page.texts(`.pane.${pane} .lit`)).join('\n');
const background = (page) => page.read('getComputedStyle(document.body).backgroundColor');

const checks = {
    async lines(page) {
        await page.click('.node', 'src/main.c');
        await page.click('.pane.source .line', 'vector_add(a, b, sum, n)');
        assert.match(await lit(page, 'preprocess'), /vector_add\(a, b, sum, n\)/);
        assert.match(await lit(page, 'compile'), /(call|bl)\w*\s+vector_add\b/);
        await page.click('.node', '.ptx');
        await page.click('.pane.source .line', 'a[i] + b[i]');
        assert.match(await lit(page, 'ptx'), /ld\.global\.f32/);
        await page.click('.node', '.cudafe1.cpp');
        await page.click('.pane.source .line', '<<<');
        assert.match(await lit(page, 'split'), /__cudaPushCallConfiguration/);
        await page.click('.node', '.cubin');
        assert.match((await page.texts('.pane.cubin')).join(), /Used \d+ registers/);
    },
    async symbols(page) {
        await page.click('tr[data-symbol="vector_add"] .jump', 'vector_add.o');
        assert.deepEqual(await page.texts('.line.lit[data-symbol]'), [ 'T vector_add' ]);
        await page.click('.line[data-symbol="cudaMalloc"] .jump');
        assert.match((await page.texts('tr.lit')).join(), /^cudaMalloc.*libcudart_static\.a$/);
        assert.ok(
            (await page.texts('td')).some((text) => text.startsWith('vector_add_kernel(float')));
    },
    async keyboard(page) {
        const tabTo = async (selector) => {
            for (let i = 0; !await page.read(`document.activeElement.matches('${selector}')`);
                 i++) {
                assert.ok(i < 60, `Tab never reached ${selector}`);
                await page.press('Tab');
            }
        };
        await tabTo('.node');
        await page.press('Enter');
        assert.deepEqual(await page.texts('#detail h2'), [ 'src/main.c' ]);
        await tabTo('.source .lines');
        await page.press('Home');
        await page.press('ArrowDown');
        assert.equal(await lit(page, 'source'), '#include <stdbool.h>');
    },
    async layout(page) {
        const light = await background(page);
        await page.look(360, 740, 'dark');
        assert.notEqual(await background(page), light);
        assert.ok(await page.read('document.documentElement.scrollWidth <= 360'));
        await page.click('#theme');
        assert.equal(await background(page), light);
    },
    async text(page) {
        assert.equal(await page.read('document.querySelectorAll("img, i").length'), 0);
        assert.ok((await page.texts('.pane.source .line'))
                      .includes('/* </script><img src=x> <!-- {{data}} 中文 */'));
        assert.equal((await page.texts('.node span'))[0], '<i>&amp;.c');
    },
    async picture(page, file, width, height, scheme) {
        await page.look(Number(width), Number(height), scheme);
        await page.read('pickLine(state.line)');
        fs.writeFileSync(file, await page.picture());
    },
};

async function main(check, file, ...rest)
{
    const profile = fs.mkdtempSync(`${os.tmpdir()}/chromium-`);
    const page = await open(file, profile);
    try {
        await checks[check](page, ...rest);
        const named = (method) => page.events.filter((event) => event.method === method);
        assert.deepEqual(named('Runtime.exceptionThrown'), []);
        assert.equal(named('Network.requestWillBeSent').length, 1, 'the page loads nothing else');
    } finally {
        await page.close();
        fs.rmSync(profile, {recursive : true, force : true, maxRetries : 5});
    }
}

main(...process.argv.slice(2));
