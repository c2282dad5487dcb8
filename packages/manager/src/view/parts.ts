// What the status page and the panel both show.
import { clientEntry, clientSnippet, MCP_CLIENTS } from './clients';
import type { ViewTexts } from './texts';

/** Takes its colours from the page around it, so it suits Creator's dark panel and a browser's light page. */
export const STATUS_STYLE = `
.mcp-status h2{font-size:1.05em;margin:1.5em 0 .4em}
.mcp-status p{margin:.3em 0}
.mcp-status ul{list-style:none;margin:0;padding:0}
.mcp-status li,.mcp-status details{border:1px solid #8885;border-radius:6px;padding:.55em .8em;margin:.4em 0;overflow-wrap:anywhere}
.mcp-status summary{cursor:pointer}
.mcp-status code,.mcp-status pre{font:.92em ui-monospace,Consolas,monospace;user-select:text}
.mcp-status pre{background:#8882;border-radius:4px;padding:.6em;margin:.5em 0 .2em;overflow:auto;user-select:all}
.mcp-status .faint{opacity:.72}
.mcp-status .state{border-radius:1em;padding:.05em .6em;margin:0 .4em;font-size:.85em;color:#fff;background:#96660a;white-space:nowrap}
.mcp-status .state.ready{background:#23803c}
.mcp-status .state.refused{background:#c23b30}
.mcp-status .notice{border-left:3px solid #c9941a;padding:.1em .7em;margin:.6em 0;overflow-wrap:anywhere;user-select:text}
.mcp-status button,.mcp-status input[type=number]{font:inherit;color:inherit;background:#8883;border:1px solid #8886;border-radius:4px;padding:.05em .6em;margin-left:.4em}
.mcp-status button{cursor:pointer}
.mcp-status pre+button{margin:.3em 0 0}
.alert{position:sticky;top:0;z-index:1;padding:.6em .9em;border-radius:6px;background:#c23b30;color:#fff;overflow-wrap:anywhere}`;

export function escapeHtml(text: string | number): string {
  return String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function badge(state: string, label: string): string {
  return `<span class="state ${escapeHtml(state)}">${escapeHtml(label)}</span>`;
}

export function notice(text: string | undefined): string {
  return text ? `<p class="notice">${escapeHtml(text)}</p>` : '';
}

function copyButton(text: string, texts: ViewTexts): string {
  return `<button data-copy="${escapeHtml(text)}">${texts.copy}</button>`;
}

export function copyable(text: string, texts: ViewTexts): string {
  return `<code>${escapeHtml(text)}</code>${copyButton(text, texts)}`;
}

/** `withCommand` is for those who have the command, which a person with the extension alone has not. */
export function renderClients(url: string, texts: ViewTexts, withCommand: boolean = false): string {
  const entries = MCP_CLIENTS.map((client) => {
    const snippet = clientSnippet(client, clientEntry(client, url));
    const command = `<p><span class="faint">${texts.orRun}</span> ${copyable(`cocos-mcp config ${client.id} --write`, texts)}</p>`;
    return `<details><summary>${client.title} <code class="faint">${client.file}</code></summary><pre>${escapeHtml(snippet)}</pre>${copyButton(snippet, texts)}${withCommand ? command : ''}</details>`;
  });
  return `<h2>${texts.clients}</h2><p class="faint">${texts.clientsNote}</p>${entries.join('')}`;
}
