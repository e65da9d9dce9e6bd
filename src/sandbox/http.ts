import { createServer, type IncomingMessage, type Server } from 'node:http';
import { isObject, type Json, toJson } from '../core/values/json';
import { CODE } from '../server/codes';
import { invalidParams, type Method, Refusal } from './calls';
import { parseRequest } from './stored-form';

export interface SizeLimits {
  maxRequestBytes?: number;
  maxReplyBytes?: number;
}

const PATHS = ['/', '/nodeget/rpc'];

function failure(id: Json, { code, message, data }: Refusal): string {
  return toJson({ jsonrpc: '2.0', id, error: { code, message, data } });
}

function answerCall(methods: Map<string, Method>, call: Json, maxBytes: number): string {
  if (!isObject(call) || typeof call.method !== 'string')
    return failure(null, new Refusal(CODE.invalidRequest, 'Invalid request'));
  const { id = null, params = {} } = call;
  try {
    const method = methods.get(call.method);
    if (!method) throw new Refusal(CODE.noSuchMethod, 'Method not found');
    const text = toJson({ jsonrpc: '2.0', id, result: method(isObject(params) ? params : {}) });
    if (Buffer.byteLength(text) > maxBytes)
      throw new Refusal(CODE.replyTooLarge, 'Response is too big');
    return text;
  } catch (error) {
    return failure(id, error instanceof Refusal ? error : invalidParams(String(error)));
  }
}

function answer(methods: Map<string, Method>, body: string, maxBytes: number): string {
  let request: Json;
  try {
    request = parseRequest(body);
  } catch {
    return failure(null, new Refusal(CODE.parseError, 'Parse error'));
  }
  if (!Array.isArray(request) || request.length === 0)
    return answerCall(methods, request, maxBytes);
  const replies: string[] = [];
  let bytes = 0;
  for (const call of request) {
    const reply = answerCall(methods, call, maxBytes);
    bytes += Buffer.byteLength(reply);
    if (bytes > maxBytes)
      return failure(
        null,
        new Refusal(CODE.batchReplyTooLarge, 'The batch response was too large'),
      );
    replies.push(reply);
  }
  return `[${replies.join()}]`;
}

/**
 * The body, or `undefined` when it is over the limit. It is read to its end, so that the refusal
 * can be heard.
 */
async function bodyOf(request: IncomingMessage, maxBytes: number): Promise<string | undefined> {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of request) {
    bytes += part.length;
    if (bytes <= maxBytes) parts.push(part);
  }
  return bytes <= maxBytes ? Buffer.concat(parts).toString() : undefined;
}

/** JSON-RPC over HTTP, with the real server's paths and default limits. */
export function rpcServer(
  methods: Map<string, Method>,
  { maxRequestBytes = 10 * 2 ** 20, maxReplyBytes = 100 * 2 ** 20 }: SizeLimits,
): Server {
  async function respond(request: IncomingMessage): Promise<[status: number, body: string]> {
    const body = await bodyOf(request, maxRequestBytes);
    if (request.method !== 'POST' || !PATHS.includes(request.url?.split('?')[0] ?? ''))
      return [405, ''];
    if (!request.headers['content-type']?.startsWith('application/json')) return [415, ''];
    if (body === undefined)
      return [413, failure(null, new Refusal(CODE.requestTooLarge, 'Request is too big'))];
    return [200, answer(methods, body, maxReplyBytes)];
  }
  return createServer((request, response) => {
    respond(request).then(
      ([status, body]) =>
        response
          .writeHead(status, {
            'content-type': 'application/json',
            'content-length': Buffer.byteLength(body),
          })
          .end(body),
      () => response.destroy(),
    );
  });
}
