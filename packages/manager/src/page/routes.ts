import { type ActionName, type ErrorBody, type ManagerStatus, splitActionName } from '@cocos-mcp/contract';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { ToolHandler } from '../mcp/call-context';
import { escapeHtml, notice, type ViewTexts, viewTextsFor } from '../view';
import { Checks } from './checks';
import { renderSections } from './sections';
import { PAGE_HEADERS, renderPage, renderShell } from './shell';

interface OfProject {
  Querystring: { projectId?: string };
}

function textsOf({ headers }: FastifyRequest): ViewTexts {
  return viewTextsFor(headers['accept-language']);
}

function renderRefusal({ code, message }: ErrorBody, texts: ViewTexts): string {
  const cure = code === 'ENGINE_REQUIRED' ? `<p>${escapeHtml(texts.needsEngine)}</p>` : '';
  const body = `<main class="mcp-status"><h2>${texts.cannotPlay}</h2>${notice(texts.reason(message))}${cure}</main>`;
  return renderShell(body, texts);
}

/** The page calls actions as an agent does, so the project's permissions hold for it too. */
export function addPageRoutes(app: FastifyInstance, handle: ToolHandler, status: () => ManagerStatus): void {
  async function call<Answer>(name: ActionName, projectId: unknown): Promise<Answer> {
    const { tool, action } = splitActionName(name);
    const context = { signal: new AbortController().signal, folders: [] };
    return JSON.parse((await handle(tool, { action, projectId }, context)).text);
  }
  const checks = new Checks((projectId) => call('project_query.check', projectId));
  const sectionsFor = (request: FastifyRequest): string => renderSections(status(), checks, textsOf(request));

  app.get('/', (request, reply) =>
    reply.headers(PAGE_HEADERS).send(renderPage(sectionsFor(request), textsOf(request))),
  );
  app.get('/view', (request, reply) => reply.headers(PAGE_HEADERS).send(sectionsFor(request)));
  app.post<OfProject>('/check', ({ query }, reply) => {
    checks.start(
      String(query.projectId),
      status().projects.map(({ projectId }) => projectId),
    );
    return reply.code(202).send();
  });
  app.get<OfProject>('/play', async (request, reply) => {
    // A link has no Origin, and one on another site must not start a game.
    if (!['same-origin', 'none'].includes(String(request.headers['sec-fetch-site'])))
      return reply.redirect('/');
    const answer = await call<{ url: string } | { error: ErrorBody }>(
      'build_control.preview',
      request.query.projectId,
    );
    if (!('error' in answer)) return reply.redirect(answer.url);
    return reply
      .code(409)
      .headers(PAGE_HEADERS)
      .send(renderRefusal(answer.error, textsOf(request)));
  });
}
