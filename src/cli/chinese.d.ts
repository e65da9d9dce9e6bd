/** The build gathers every `messages.zh.ts` and `help.zh.ts` into this one module. */
declare module 'virtual:chinese' {
  const translations: import('../core/language').Translation[];
  export default translations;
}
