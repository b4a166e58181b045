/** The process ends when a command does, so one that goes on serving returns this. */
export const UNTIL_STOPPED = new Promise<never>(() => {});
