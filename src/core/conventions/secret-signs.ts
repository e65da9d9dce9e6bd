import { isContainer, type Json, type JsonObject } from '../values/json';
import { ruleFor, SECRET_NAMESPACE } from './catalogue';
import { MARKER } from './namespaces';

export const MASK = '(secret)';

// Each pattern starts at a rare character, which keeps the search quick in megabytes of base64.
/** A second half that is all hexadecimal is a hash. */
const TOKEN_SECRET = /:(?<=[A-Za-z0-9]{16}:)(?![0-9a-f]{32}|[0-9A-F]{32})[A-Za-z0-9]{32}/g;
const BOT_SECRET = /:(?<=\d{6}:)AA[\w-]{33}/g;
const URL_LOGIN = /:\/\/((?:[\w.%+~@!$*=\\-]|[^\0-\x7f]){0,256}):([^\s@"<>]{1,256})@(?!sha256:)/g;
/** In a URL's query, or after the user in a database's connection string. Code sets variables. */
const PARAMETER =
  /=(?<=(?:\?(?:[^\s"'`<>?]{1,200}&)?|(?:user ?(?:id|name)?|uid)=[\w.@-]{1,64}[; ])(?:password|passwd|secret|access_token)=)[^\s&;"'`<>=$({!][^\s&;"'`<>]*/gi;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\w+/=\s\\]*/g;
/** A value that is one URL, with a credential in its query. In a page's HTML such keys are public. */
const KEYED_URL =
  /^\w+:\/\/[^\s?]+\?(?:\S*&)?(?:(?:token|api_?key)=[\w.%-]{8}|key=[\w.%-]{16})\S*$/i;
/** A line of a .env file. */
const VARIABLE =
  /=(?<=^(?:export )?[A-Z\d_]{0,60}(?:PASSWORD|PASSWD|_PASS|SECRET|TOKEN|API_KEY)=)(?![$<]|(?:true|false|\d{1,3}|""|'')$)\S/m;
/** A header with its credential. Code and manuals have a variable or a placeholder there. */
const AUTHORIZATION =
  /(authorization\\?["']?[ \t]{0,9}[:=,][ \t]{0,9}\\?["'`]?(?:bearer|basic|token) +)[\w.~+/:|=-]{4,}/gi;
/**
 * A header such as `X-Api-Key`. In code, its value is often a variable's name, so the value counts
 * as a key only if it has a digit or twenty letters in a row.
 */
const KEY_HEADER =
  /(x-(?:api-key|(?:auth|access)-token)\\?["']?[ \t]{0,9}[:,][ \t]{0,9}\\?["'`]?)(?=[\w.~+/=-]*(?:\d|[a-z]{20}))[\w.~+/=-]{7,}/gi;
/** Whoever has the URL of a chat's webhook can post there. DingTalk's has an `access_token`. */
const WEBHOOK =
  /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\/|\/open-apis\/bot\/(?:v2\/)?hook\/|\/cgi-bin\/webhook\/send\?(?:\w+=\w*&){0,3}key=)[\w/-]{6,}/g;
/** `password: …` at the start of a line, or with one word at the end of a line. */
const PASSWORD_LINE =
  /[:：](?:(?<=^[ \t-]{0,40}[\w-]{0,40}(?:passw(?:or)?d|密码) ?.)[ \t]*(\S.{0,200})|(?<=(?:passw(?:or)?d|密码) ?.)[ \t]*(\S{1,200})[ \t]*$)/gim;
/** What follows `password:` in a setting, a template, a script or a style sheet. */
const NO_PASSWORD =
  /^(?:(?:true|false|yes|no|null|none|required|string|\d{1,3}|""|''|\*+|\(secret\));?$|["']?(?:\$\{|\$[A-Z_]+["']?$|\{\{|<.*>|!env )|[\w.$]+\(.*\)|[a-z]+\.[\w.]*value\b)|[,{]$/i;
/** In a page, `password:` labels a field or names a variable. */
const PAGE = /<(?:input|form|label|script|style)\b/i;

const WORDS =
  'token|secret|passw(?:or)?d|passphrase|(?<![a-z])(?:pwd|pass)|credential|authorization|' +
  '(?:api|private|secret|access|auth|signing|encryption|ssh|license)[_-]?key|webhook(?:[_-]?url)?';
const VARIANT = '(?:[_-]?\\d+|[_-](?:base|prod|production|dev|test|staging|old|new))?';
const SECRET_NAME = new RegExp(`(?:${WORDS})${VARIANT}$`, 'i');
/** A plural counts only where it holds text, so `max_tokens: 500` is none. */
const SECRET_MEMBER = new RegExp(`(?:${WORDS})s?${VARIANT}$`, 'i');
const MEMBER_IN_TEXT = new RegExp(`(?:${WORDS})"\\s{0,9}:\\s{0,9}(?:"[^"]|\\d{4})`, 'i');
/** A part of each word. Most texts have none, and then no larger pattern has to be compiled. */
const ANY_WORD = /token|secret|pass|pwd|credential|authorization|key|webhook/i;

/** `dbPass` is read as `db_Pass`. */
function isNamed(pattern: RegExp, name: string): boolean {
  if (!ANY_WORD.test(name) || /(?:proxy|fastcgi|grpc|by)[_-]?pass$/i.test(name)) return false;
  return pattern.test(name) || (/P(?:ass|wd)/.test(name) && pattern.test(name.replace(/P/g, '_P')));
}

export function isSecretName(name: string): boolean {
  return isNamed(SECRET_NAME, name);
}

/** `://A:B@` may also be a host and its port, a placeholder, or an address in running text. */
function isLogin(user: string, rest: string): boolean {
  if (/^\$?\{/.test(rest) || (user === 'USER' && rest === 'PASSWORD')) return false;
  const isHost = user === 'localhost' || (user.includes('.') && !user.includes('@'));
  if (!isHost) return !/^\d{1,5}[/?]/.test(rest);
  return !/[^ -~]/.test(user) && !/^\d{1,5}(?:[/?#,;|)\]'`]|[^ -~])/.test(rest);
}

/** Masks what is a secret by its shape: a token, a URL's password, a webhook, a private key. */
export function maskShapes(text: string): string {
  // Every shape has one of these characters, and most keys and values have none.
  if (!/[-=/:,]/.test(text)) return text;
  let masked = text.includes('-----') ? text.replace(PRIVATE_KEY, MASK) : text;
  if (text.includes('=')) masked = masked.replace(PARAMETER, `=${MASK}`);
  if (/hook/.test(text)) masked = masked.replace(WEBHOOK, `$1${MASK}`);
  if (/authorization/i.test(text)) masked = masked.replace(AUTHORIZATION, `$1${MASK}`);
  if (/x-a/i.test(text)) masked = masked.replace(KEY_HEADER, `$1${MASK}`);
  if (!text.includes(':')) return masked;
  return masked
    .replace(TOKEN_SECRET, `:${MASK}`)
    .replace(BOT_SECRET, `:${MASK}`)
    .replace(URL_LOGIN, (whole, user, rest) =>
      isLogin(user, rest) ? `://${user}:${MASK}@` : whole,
    );
}

function holdsString(value: Json): boolean {
  return isContainer(value)
    ? Object.values(value).some(holdsString)
    : typeof value === 'string' && value !== '';
}

function hasPasswordLine(text: string): boolean {
  if (!/passw|密码/i.test(text) || PAGE.test(text)) return false;
  for (const [, rest, word = ''] of text.matchAll(PASSWORD_LINE))
    if (!NO_PASSWORD.test((rest ?? word).trim())) return true;
  return false;
}

/** A URL that is a credential, a .env file, a note with a password, or JSON stored as text. */
export function isDocumentWithSecret(text: string): boolean {
  if (hasPasswordLine(text)) return true;
  if (text.includes('=') && (VARIABLE.test(text) || (text.length < 4096 && KEYED_URL.test(text))))
    return true;
  if (!/^\s*[[{]/.test(text) || !ANY_WORD.test(text)) return false;
  try {
    return holdsSecret(JSON.parse(text));
  } catch {
    return MEMBER_IN_TEXT.test(text);
  }
}

const VERDICTS = new WeakMap<object, boolean>();

/** Whether this could be a password: some text, or a number long enough to be a PIN. */
export function couldBeSecret(value: unknown): boolean {
  if (typeof value === 'string') return value !== '';
  return !isContainer(value) && /\d{4}/.test(String(value));
}

function isSecretMember(name: string, value: Json): boolean {
  return (
    (isNamed(SECRET_MEMBER, name) && holdsString(value)) ||
    (isSecretName(name) && couldBeSecret(value)) ||
    holdsSecret(name) ||
    holdsSecret(value)
  );
}

/** A header or a variable, as `{"name": "Authorization", "value": "…"}`. */
function isSecretPair({ name, value }: JsonObject): boolean {
  return typeof name === 'string' && isSecretName(name) && couldBeSecret(value);
}

/** Whether a value holds a secret at any depth, by its shape or by the name of its member. */
export function holdsSecret(value: Json | undefined): boolean {
  if (typeof value === 'string') {
    return maskShapes(value) !== value || isDocumentWithSecret(value);
  }
  if (!isContainer(value)) return false;
  const verdict =
    VERDICTS.get(value) ??
    (Array.isArray(value)
      ? value.some(holdsSecret)
      : isSecretPair(value) ||
        Object.keys(value).some((name) => isSecretMember(name, value[name] as Json)));
  // A value of megabytes is asked about several times; its many small parts are not worth a place.
  if (verdict || Object.keys(value).length > 100) VERDICTS.set(value, verdict);
  return verdict;
}

/** Whether a key is secret by its place, by its name or by what it holds. */
export function isSecret(namespace: string, key: string, value?: Json): boolean {
  if (namespace === SECRET_NAMESPACE && key !== MARKER) return true;
  const rule = ruleFor(namespace, key);
  if (rule) return rule.role === 'secret' || holdsSecret(value);
  const isOpaque = value === undefined || isContainer(value);
  return (isOpaque && isSecretName(key)) || isSecretMember(key, value ?? null);
}
