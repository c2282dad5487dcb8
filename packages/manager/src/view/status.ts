import type { GameListing, ManagerStatus, ProjectListing } from '@cocos-mcp/contract';
import { clientEntry, clientSnippet, MCP_CLIENTS } from './clients';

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
.mcp-status .state{border-radius:1em;padding:.05em .6em;margin:0 .4em;font-size:.85em;color:#fff;background:#96660a}
.mcp-status .state.ready{background:#23803c}
.mcp-status .state.refused{background:#c23b30}`;

export function escapeHtml(text: string | number): string {
  return String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The same four sections, as HTML, for the status page and the panel. All text from projects is escaped. */
export function renderStatus(status: ManagerStatus): string {
  const noProjects =
    'None. Open a project that has the extension from Cocos Dashboard, or run <code>cocos-mcp serve DIR</code>.';
  const sections = [
    renderEndpoint(status),
    `<h2>Projects</h2>${list(status.projects.map(renderProject), noProjects)}`,
    `<h2>Running games</h2>${list(status.games.map(renderGame), 'None.')}`,
    `<h2>Connect a client</h2>${renderClients(status.url)}`,
  ];
  return `<div class="mcp-status">${sections.map((section) => `<section>${section}</section>`).join('')}</div>`;
}

function renderEndpoint({ url, version, contract, pid, desiredPort }: ManagerStatus): string {
  const facts = escapeHtml(`version ${version} · contract ${contract.digest} · process ${pid}`);
  const moving = desiredPort ? `<p>The next Manager will use port ${escapeHtml(desiredPort)}.</p>` : '';
  return `<p><code>${escapeHtml(url)}</code></p><p class="faint">${facts}</p>${moving}`;
}

function renderProject({
  name,
  path,
  projectId,
  mode,
  state,
  reason,
  creatorVersion,
  standby,
}: ProjectListing): string {
  const host = mode === 'creator' ? `Creator ${creatorVersion ?? ''}` : mode;
  return `<strong>${escapeHtml(name)}</strong><span class="state ${escapeHtml(state)}">${escapeHtml(state)}</span>
<span class="faint">${escapeHtml(standby ? `${host}, ${standby} on standby` : host)}</span>
<p class="faint"><code>${escapeHtml(path)}</code><br><code>${escapeHtml(projectId)}</code></p>${reason ? `<p>${escapeHtml(reason)}</p>` : ''}`;
}

function renderGame({ name, gameId, scene, url, path, unassigned }: GameListing): string {
  const facts = [gameId, scene, url, unassigned ? 'folder unknown' : path].filter(Boolean).join(' · ');
  return `<strong>${escapeHtml(name)}</strong> <span class="faint">${escapeHtml(facts)}</span>`;
}

function renderClients(url: string): string {
  return MCP_CLIENTS.map(
    (client) => `<details><summary>${client.title} <code class="faint">${client.file}</code></summary>
<pre>${escapeHtml(clientSnippet(client, clientEntry(client, url)))}</pre>
<p class="faint">Or run <code>cocos-mcp config ${client.id} --write</code> in the project.</p></details>`,
  ).join('');
}

function list(items: string[], whenEmpty: string): string {
  if (items.length === 0) return `<p class="faint">${whenEmpty}</p>`;
  return `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
}
