// The page around the sections, and the script that keeps them fresh.
import { createHash } from 'node:crypto';
import { PRODUCT } from '../client/discovery';
import { STATUS_STYLE, type ViewTexts } from '../view';

const STYLE = `:root{color-scheme:light dark}body{font:15px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem}
h1{font-size:1.5rem;margin:0}${STATUS_STYLE}
.mcp-status .notice.error{border-color:#c23b30}
.alert:not([hidden])~main{opacity:.45}
.alert:not([hidden])~main :is(.state,.actions){display:none}`;

/** It replaces only the sections that changed, so a selection or an open entry elsewhere stays. */
const SCRIPT = `const sectionsOf = (page) => [...page.querySelectorAll('section')];
const shown = sectionsOf(document).map((section) => section.outerHTML);
const checked = new Set();
const check = (url) => checked.add(url) && fetch(url, { method: 'POST' }).catch(() => checked.delete(url));
async function load() {
  const response = await fetch('/view', { signal: AbortSignal.timeout(4000) });
  if (response.headers.get('server') !== '${PRODUCT}') return 'replaced';
  const focused = document.activeElement.id;
  sectionsOf(new DOMParser().parseFromString(await response.text(), 'text/html')).forEach((section, index) => {
    if (section.outerHTML === shown[index]) return;
    shown[index] = section.outerHTML;
    sectionsOf(document)[index].replaceWith(section);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  });
  for (const { dataset } of document.querySelectorAll('[data-check]')) if (!checked.has(dataset.check)) check(dataset.check);
}
async function refresh() {
  const trouble = await load().catch(({ name }) => (name === 'TimeoutError' ? 'silent' : 'stopped'));
  for (const alert of document.querySelectorAll('.alert')) alert.hidden = alert.id !== trouble;
  if (trouble) checked.clear();
  setTimeout(refresh, 1000);
}
addEventListener('click', async ({ target }) => {
  if (target.dataset.check) check(target.dataset.check);
  if (!target.dataset.copy) return;
  await navigator.clipboard.writeText(target.dataset.copy);
  const [copy, copied] = JSON.parse(document.querySelector('main').dataset.labels);
  target.textContent = copied;
  setTimeout(() => target.replaceChildren(copy), 1500);
});
refresh();`;

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

export const PAGE_HEADERS = {
  // Tells our page from that of a program which has taken the port.
  server: PRODUCT,
  'content-type': 'text/html; charset=utf-8',
  'cache-control': 'no-store',
  'content-security-policy': `default-src 'none'; connect-src 'self'; img-src data:; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(STYLE)}; frame-ancestors 'none'`,
};

export function renderShell(body: string, { language }: ViewTexts): string {
  return `<!doctype html><html lang="${language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Cocos MCP</title><link rel="icon" href="data:,"><style>${STYLE}</style><h1>Cocos MCP</h1>${body}</html>`;
}

export function renderPage(sections: string, texts: ViewTexts): string {
  const alerts = (['stopped', 'silent', 'replaced'] as const).map(
    (id) => `<p id="${id}" class="alert" role="alert" hidden>${texts[id]}</p>`,
  );
  const main = `<main class="mcp-status" data-labels='${JSON.stringify([texts.copy, texts.copied])}'>${sections}</main>`;
  return renderShell(`${alerts.join('')}${main}<script>${SCRIPT}</script>`, texts);
}
