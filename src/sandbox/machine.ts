import type { JsonObject } from '../core/values/json';

export interface Machine {
  hostname?: string;
  /** A distribution and its version, such as `Ubuntu 24.04`. */
  os?: string;
}

/** What an agent on a small Linux machine puts in its static report. */
export function staticContent({
  hostname = 'vps',
  os = 'Debian GNU/Linux 12',
}: Machine): JsonObject {
  const [, name = os, version = ''] = /^(.+) ([\d.]+)$/.exec(os) ?? [];
  const long = `Linux (${os})`;
  return {
    cpu: { logical_cores: 2, per_core: [], physical_cores: 1 },
    gpu: [],
    system: {
      arch: 'x86_64',
      distribution_id: name.toLowerCase().replace(/ .*/, ''),
      system_host_name: hostname,
      system_kernel: '6.1.0-18-amd64',
      system_kernel_version: long,
      system_name: name,
      system_os_long_version: long,
      system_os_version: version,
      virtualization: 'kvm',
    },
  };
}
