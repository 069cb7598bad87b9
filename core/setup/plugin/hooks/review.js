// Managed by holdfast. `holdfast install` overwrites this file, and `holdfast uninstall` removes it.
//
// This mod lends Claude Code's terminal to holdfast, at a manual /compact and for /holdfast. It is only glue:
// holdfast decides and draws, and the hooks deliver the snapshot with or without it.

/**
 * The part of Claude Code's mod API that is used here.
 * @typedef {{text: string, handle?: string, uuid?: string}} Message
 * @typedef {{stdin?: string, timeoutMs?: number, terminal?: true, env?: Record<string, string>}} RunOptions
 * @typedef {{
 *   plugin: {root: string},
 *   command: {register(command: {name: string, description: string, immediate: true}): Promise<unknown>},
 *   process: {run(argv: string[], options: RunOptions): Promise<{exitCode: number, stdout: string}>},
 *   session: {
 *     id(): Promise<string>,
 *     version(): Promise<{version: string}>,
 *     messages(query: {last: number}): Promise<readonly Message[]>,
 *   },
 * }} Host
 * @typedef {{agentId?: string, instructions?: string, messages: readonly Message[]}} Compaction
 * @typedef {{
 *   'session.start': {},
 *   'command.run': {},
 *   'session.compact': Compaction,
 * }} Events
 * @typedef {<Name extends keyof Events>(
 *   name: Name,
 *   matcher: Record<string, string>,
 *   hook: ($: Host, e: Events[Name], next: (e: Events[Name]) => Promise<object>) => Promise<object>,
 * ) => void} On
 */

// Older clients run the program on pipes, where nobody could see or end it.
const firstWithTerminal = '2.1.333'
// The exit code for esc, and for Ctrl-C at any moment.
const cancelled = 130
// How many of the newest messages are enough to tell where the conversation stands.
const newest = 200

// The script looks where the hooks look. Where that is not enough, install has written the path to a file.
// Only one copy of the mod is loaded, so a project's copy also reads the user's file.
const launcher = `
PATH="$PATH:$HOME/go/bin:$HOME/.local/bin:$HOME/bin:/opt/homebrew/bin:/usr/local/bin"
command -v holdfast >/dev/null && exec holdfast "$@"
for mod in "$0" "\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/skills/holdfast"; do
  [ -f "$mod/program" ] && IFS= read -r program <"$mod/program" && [ -x "$program" ] && exec "$program" "$@"
done
exit 127`

/** @type {($: Host, args: string[], options: RunOptions) => ReturnType<Host['process']['run']>} */
const holdfast = async ($, args, options) => {
  // With CLAUDECODE, which a nested client passes on, the user's marks would count as the model's.
  const env = { ...options.env, CLAUDE_CODE_SESSION_ID: await $.session.id(), CLAUDECODE: '' }
  return $.process.run(['/bin/sh', '-c', launcher, $.plugin.root, ...args], { ...options, env })
}

/** @type {($: Host) => Promise<boolean>} */
const lendsTerminal = async $ => {
  const { version } = await $.session.version()
  return version.localeCompare(firstWithTerminal, 'en', { numeric: true }) >= 0
}

/**
 * Tells holdfast which messages are live, and resolves to whether it wants to show its page.
 * @type {($: Host, messages: readonly Message[]) => Promise<boolean>}
 */
const prepare = async ($, messages) => {
  const live = messages.slice(-newest).map(({ handle, uuid, text }) => ({ id: handle ?? uuid, text }))
  const { stdout } = await holdfast($, ['review', '--prepare'], { stdin: JSON.stringify(live), timeoutMs: 5000 })
  return stdout.trim() === 'open'
}

/** @type {($: Host, e: Compaction) => Promise<boolean>} */
const userCancels = async ($, e) => {
  if (e.agentId || !(await prepare($, e.messages)) || !(await lendsTerminal($))) return false
  const env = { HOLDFAST_COMPACT_TEXT: e.instructions ?? '' }
  return (await holdfast($, ['review'], { terminal: true, env })).exitCode === cancelled
}

/** @type {($: Host) => Promise<boolean>} */
const openUI = async $ => {
  if (!(await lendsTerminal($))) return false
  await prepare($, await $.session.messages({ last: newest })).catch(() => false)
  return [0, cancelled].includes((await holdfast($, [], { terminal: true })).exitCode)
}

/** @type {(on: On) => void} */
export const register = on => {
  on('session.start', {}, async ($, e, next) => {
    await $.command.register({ name: 'holdfast', description: 'See and change what /compact carries', immediate: true })
    return next(e)
  })
  on('command.run', { command: 'holdfast' }, async $ => {
    const text = 'holdfast could not open here. Run `holdfast` or `holdfast doctor` in another terminal.'
    return (await openUI($).catch(() => false)) ? {} : { text, isTextDisplayOnly: true }
  })
  on('session.compact', { trigger: 'manual' }, async ($, e, next) => {
    // Whatever goes wrong, the compaction goes on.
    return (await userCancels($, e).catch(() => false)) ? { skip: 'you cancelled it in the review' } : next(e)
  })
}
