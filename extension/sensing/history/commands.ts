import { remote } from '../../messaging/rpc.ts';

export interface UsageHistoryCommands {
  /** Removes every span and what the usage models learned from them. */
  erase(): Promise<void>;
}

export const usageHistory: UsageHistoryCommands = remote<UsageHistoryCommands>('usage-history');
