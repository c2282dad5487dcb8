import { createHash } from 'node:crypto';
import type { ManagerStatus } from '@cocos-mcp/contract';
import { renderStatus, STATUS_STYLE } from '../view';

const STYLE = `:root{color-scheme:light dark}body{font:15px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem}
h1{font-size:1.5rem;margin:0}#offline{padding:.6rem .9rem;border-radius:6px;background:#d0453a;color:#fff}
#offline:not([hidden])+main{opacity:.45}${STATUS_STYLE}`;

/** Replaces only the sections that changed, so a selection or an open entry elsewhere stays. */
const SCRIPT = `const shown = [...document.querySelectorAll('main section')].map((section) => section.outerHTML);
async function refresh() {
  const html = await fetch('/view').then((response) => (response.ok ? response.text() : ''), () => '');
  document.getElementById('offline').hidden = html !== '';
  new DOMParser().parseFromString(html, 'text/html').querySelectorAll('section').forEach((section, index) => {
    if (section.outerHTML === shown[index]) return;
    shown[index] = section.outerHTML;
    document.querySelectorAll('main section')[index].replaceWith(section);
  });
  setTimeout(refresh, 1000);
}
refresh();`;

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

export const PAGE_POLICY = `default-src 'none'; connect-src 'self'; img-src data:; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(STYLE)}; frame-ancestors 'none'`;

export function renderPage(status: ManagerStatus): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Cocos MCP</title><link rel="icon" href="data:,"><style>${STYLE}</style><h1>Cocos MCP</h1>
<p id="offline" role="status" hidden>The Manager has stopped. It comes back when a project opens.</p>
<main>${renderStatus(status)}</main><script>${SCRIPT}</script></html>`;
}
