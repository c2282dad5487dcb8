import type { Permission } from '@cocos-mcp/contract';
import { clientEntry, clientSnippet, escapeHtml, MCP_CLIENTS, STATUS_STYLE } from '@cocos-mcp/manager/view';
import type { Connection, PanelState } from './state';
import type { Texts } from './texts';

export const PANEL_STYLE = `${STATUS_STYLE}
:host{display:block;height:100%}
.mcp-status{box-sizing:border-box;height:100%;overflow:auto;padding:12px 16px;font-size:13px;line-height:1.5}
.mcp-status .state{white-space:nowrap}
.mcp-status .state:first-child{margin-left:0;font-size:1em}
.mcp-status .state.stopped,.mcp-status .state.disconnected{background:#c23b30}
.mcp-status .notice{border-left:3px solid #c9941a;padding:.1em .7em;margin:.6em 0;overflow-wrap:anywhere;user-select:text}
.mcp-status dl{display:grid;grid-template-columns:auto 1fr;gap:.35em 1em;align-items:center;margin:.8em 0 0}
.mcp-status dt{opacity:.72}
.mcp-status dd{margin:0;overflow-wrap:anywhere}
.mcp-status button,.mcp-status input[type=number]{font:inherit;color:inherit;background:#8883;border:1px solid #8886;border-radius:4px;padding:.05em .6em;margin-left:.4em}
.mcp-status button{cursor:pointer}
.mcp-status pre+button{margin:.3em 0 0}
.mcp-status input[type=number]{width:6.5em}
.mcp-status label.permission{display:grid;grid-template-columns:auto 5.5em 1fr;gap:.5em;align-items:center;padding:.1em 0;cursor:pointer}`;

function badge(connection: Connection, texts: Texts): string {
  return `<span class="state ${escapeHtml(connection)}">${texts.connection[connection][0]}</span>`;
}

function notice(text: string | undefined): string {
  return text ? `<p class="notice">${escapeHtml(text)}</p>` : '';
}

function copyButton(text: string, texts: Texts): string {
  return `<button data-copy="${escapeHtml(text)}">${texts.copy}</button>`;
}

function renderConnection({ connection, reason, project, manager }: PanelState, texts: Texts): string {
  const copyable = (label: string, value: string | undefined): string =>
    value ? `<dt>${label}</dt><dd><code>${escapeHtml(value)}</code>${copyButton(value, texts)}</dd>` : '';
  const name = project ? `<dt>${texts.project}</dt><dd>${escapeHtml(project.name)}</dd>` : '';
  return `<p>${badge(connection, texts)} ${texts.connection[connection][1]}</p>${notice(reason)}
<dl>${name}${copyable(texts.projectId, project?.projectId)}${copyable(texts.endpoint, manager?.url)}</dl>`;
}

function renderPort({ manager, desiredPort }: PanelState, texts: Texts): string {
  if (desiredPort === undefined) return '';
  return `<h2>${texts.port}</h2><form>
<span class="faint">${texts.activePort}</span> <code id="active-port">${escapeHtml(manager?.port ?? texts.none)}</code>&emsp;
<label><span class="faint">${texts.desiredPort}</span><input name="port" type="number" min="1" max="65535" required value="${escapeHtml(desiredPort)}"></label><button>${texts.save}</button>
</form>${notice(manager && manager.port !== desiredPort ? texts.portPending : undefined)}`;
}

function renderPermissions({ permissions }: PanelState, texts: Texts): string {
  if (!permissions) return '';
  const rows = Object.entries(texts.permissions).map(
    ([name, [label, meaning]]) =>
      `<label class="permission"><input type="checkbox" name="${name}"${permissions[name as Permission] ? ' checked' : ''}><span>${label}</span><span class="faint">${meaning}</span></label>`,
  );
  return `<h2>${texts.permissionsTitle}</h2>${rows.join('')}<p class="faint">${texts.permissionsNote}</p>`;
}

function renderClients({ manager }: PanelState, texts: Texts): string {
  if (!manager) return '';
  const entries = MCP_CLIENTS.map((client) => {
    const snippet = clientSnippet(client, clientEntry(client, manager.url));
    return `<details><summary>${client.title} <code class="faint">${client.file}</code></summary><pre>${escapeHtml(snippet)}</pre>${copyButton(snippet, texts)}</details>`;
  });
  return `<h2>${texts.clients}</h2><p class="faint">${texts.clientsNote}</p>${entries.join('')}`;
}

function renderOthers({ manager, project }: PanelState, texts: Texts): string {
  const items = (manager?.projects ?? [])
    .filter(({ path }) => path !== project?.path)
    .map(
      ({ name, path, state }) =>
        `<li>${escapeHtml(name)}${badge(state, texts)}<br><code class="faint">${escapeHtml(path)}</code></li>`,
    );
  return items.length > 0 ? `<h2>${texts.otherProjects}</h2><ul>${items.join('')}</ul>` : '';
}

/** One piece of HTML for each section, so that a change in one leaves what the person types in another. */
export function renderSections(state: PanelState, texts: Texts, error: string | undefined): string[] {
  const [connection = '', ...rest] = [
    renderConnection,
    renderPort,
    renderPermissions,
    renderClients,
    renderOthers,
  ].map((render) => render(state, texts));
  return [connection + notice(error), ...rest];
}
