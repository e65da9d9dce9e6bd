// undici's index loads fetch, WebSocket and much else; its connection pool alone starts several times faster.
declare module 'undici/lib/dispatcher/pool.js' {
  export { Pool as default } from 'undici';
}
