// ngkv checks certificates whatever this says, so the runtime's warning about it would be untrue.
delete process.env.NODE_TLS_REJECT_UNAUTHORIZED;
