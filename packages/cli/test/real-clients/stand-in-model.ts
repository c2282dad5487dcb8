// A model that answers in the wire formats of OpenAI, Google and Anthropic. It makes two given tool calls, and stops.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

/** Each has the tools of a request, how many of their results it holds, and the events of an answer. */
const APIS = {
  '/responses': {
    tools: (body) =>
      body.tools.flatMap((tool) =>
        (tool.tools ?? [tool]).map((each) => ({
          name: each.name,
          namespace: tool.tools && tool.name,
          schema: each.parameters,
        })),
      ),
    results: (body) => body.input.filter(({ type }) => type === 'function_call_output').length,
    answer: (call) => [
      {
        type: 'response.output_item.done',
        item: call
          ? {
              type: 'function_call',
              call_id: call.id,
              name: call.name,
              namespace: call.namespace,
              arguments: JSON.stringify(call.args),
            }
          : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] },
      },
      { type: 'response.completed', response: { id: 'response', usage } },
    ],
  },
  ':streamGenerateContent': {
    tools: (body) =>
      body.tools
        .flatMap(({ functionDeclarations = [] }) => functionDeclarations)
        .map(({ name, parametersJsonSchema }) => ({ name, schema: parametersJsonSchema })),
    results: (body) =>
      body.contents.flatMap(({ parts }) => parts).filter((part) => part.functionResponse).length,
    answer(call) {
      const part = call ? { functionCall: { name: call.name, args: call.args } } : { text: 'Done.' };
      return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
    },
  },
  '/messages': {
    tools: (body) => body.tools.map(({ name, input_schema }) => ({ name, schema: input_schema })),
    results: (body) =>
      body.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result').length,
    answer: (call) => [
      {
        type: 'message_start',
        message: { id: call?.id ?? 'end', type: 'message', role: 'assistant', content: [], usage },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: call
          ? { type: 'tool_use', id: call.id, name: call.name, input: {} }
          : { type: 'text', text: '' },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: call
          ? { type: 'input_json_delta', partial_json: JSON.stringify(call.args) }
          : { type: 'text_delta', text: 'Done.' },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ],
  },
};

/** `calls` are tool names with a function of all that the client has sent. It is also a proxy that lets nothing through. */
export async function standInModel(calls) {
  const schemas = {};
  const server = createServer(async (request, response) => {
    const sent = await text(request);
    const [, api] = Object.entries(APIS).find(([end]) => request.url.split('?')[0].endsWith(end)) ?? [];
    if (!api) return response.writeHead(404).end();
    const body = { tools: [], ...JSON.parse(sent) };
    const step = api.results(body);
    const [name, argsFor] = calls[step] ?? [];
    const tool = name && api.tools(body).find((each) => each.name?.endsWith(name));
    if (tool) schemas[name] = tool.schema;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of api.answer(tool && { ...tool, id: `call_${step}`, args: argsFor(sent) }))
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** By tool, as the client showed them to the model. */
    schemas,
    close: () => server.close(),
  };
}
