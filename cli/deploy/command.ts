import { Command, InvalidArgumentError } from 'commander';
import type { DeployOptions } from './deploy.ts';

function parseName(name: string): string {
  if (/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(name)) return name;
  throw new InvalidArgumentError('Use up to 63 lower-case letters, digits and inner dashes.');
}

export const deployCommand: Command = new Command('deploy')
  .description('publish the relay and receiver to your Cloudflare account, and print the relay link')
  .option('--name <name>', 'the Worker’s name, which starts its address', parseName, 'cufflink')
  .option('--new-key', 'replace the access key: old links stop working, and paired phones stay paired')
  .option('--dry-run', 'check what would be uploaded, and contact nobody')
  .action(async (options: DeployOptions) => {
    const { deploy } = await import('./deploy.ts');
    deploy(options);
  });
