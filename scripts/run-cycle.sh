#!/bin/sh
# What a scheduler starts: run-cycle.sh [[--workspace] DIR] [options of "cyclegate run"]
#
# It runs one cycle. If Cyclegate does not get as far as announcing an ending, because Node or
# node_modules is missing or broken or the wrapper was killed, this script sends tier 3 itself.

node=$(command -v node)
given_path=$PATH
PATH=$PATH:/usr/bin:/bin
self=$(readlink -f -- "$0" 2>/dev/null) || self=$0
cli=$(dirname -- "$self")/cyclegate.mjs
newline='
'

workspace=$PWD
dry_run=
case ${1-} in '' | -*) ;; *) workspace=$1 && shift ;; esac
remaining=$#
while [ "$remaining" -gt 0 ]; do
  case $1 in
    -h | --help) sed -n '2,5s/^# \{0,1\}//p' "$self" && exit 0 ;;
    --workspace=*) workspace=${1#*=} ;;
    --workspace) [ "$remaining" -gt 1 ] && shift && remaining=$((remaining - 1)) && workspace=$1 ;;
    --dry-run) dry_run=yes && set -- "$@" "$1" ;;
    *) set -- "$@" "$1" ;;
  esac
  shift
  remaining=$((remaining - 1))
done

# Prints .env as lines of ASCII. Dropping every other byte takes care of a byte order mark and curly quotes,
# and of UTF-16 where iconv is missing or the file is only partly in it.
env_lines() {
  [ -f "$workspace/.env" ] || return 0
  {
    case $(od -An -tx1 -N2 "$workspace/.env" | tr -d ' ') in
      fffe | feff) iconv -f UTF-16 -t UTF-8 <"$workspace/.env" || cat "$workspace/.env" ;;
      *) cat "$workspace/.env" ;;
    esac
  } 2>/dev/null | LC_ALL=C tr '\015' '\012' | LC_ALL=C tr -d '\000-\010\013-\037\200-\377' |
    sed -E 's/^[[:space:]]*[Ss][Ee][Tt][[:space:]]+"([^"=]+=)/\1"/'
}

# setting NAME VALUE prints VALUE, else what .env has for NAME. The file is never run as code.
# It must take every spelling that config/env.ts takes.
setting() {
  case $2 in *[![:space:]]*) printf '%s' "$2" | tr -d '[:space:]' && return ;; esac
  case $dotenv in *"$1"*) ;; *) return 0 ;; esac
  printf '%s\n' "$dotenv" |
    sed -n -E "s/^[[:space:]]*(export[[:space:]]+|[Ss][Ee][Tt][[:space:]]+|[$][Ee][Nn][Vv]:)?$1[[:space:]]*[=:][[:space:]]*//p" |
    sed -E -e "s/^[\"'\`]([^\"'\`]*)[\"'\`].*/\\1/" -e t -e 's/#.*//' | tail -n 1 | tr -d '[:space:]'
}

# say KEY ENGLISH VALUE... prints that sentence in the language of the settings, or else in English.
say() {
  language=$(LC_ALL=C tr -d '\000' <"$workspace/cyclegate.config.json" |
    LC_ALL=C sed -n '/^[[:space:]]*\/\//d; s/.*"language"[[:space:]]*:[[:space:]]*"\([a-z]*\)".*/\1/p' | head -n 1)
  format=$(LC_ALL=C sed -n "s/^$1=//p" "$(dirname -- "$self")/../language/$language/launcher.txt" | tr -d '\015')
  format=${format:-$2}
  shift 2
  printf "$format" "$@"
} 2>/dev/null

# proxy_setting name VALUE NAME VALUE prints the first of the two spellings that is set.
proxy_setting() {
  first=$(setting "$1" "$2")
  if [ -n "$first" ]; then printf '%s' "$first"; else setting "$3" "$4"; fi
}

json_text() {
  printf '"%s"' "$(printf '%s' "$1" | LC_ALL=C tr '\001-\037' ' ' | sed 's/[\\"]/\\&/g')"
}

# request URL [JSON] prints the answer. The URL holds a secret, so it goes through a pipe, never a command line.
request() {
  url=$1
  if command -v curl >/dev/null; then
    if [ -n "${2-}" ]; then set -- -H 'Content-Type: application/json' --data-binary "$2"; else set --; fi
    printf 'url = "%s"\n' "$url" | curl -q -s -g --max-time 10 "$@" -K -
  else
    if [ -n "${2-}" ]; then set -- --header 'Content-Type: application/json' --post-data "$2"; else set --; fi
    printf '%s\n' "$url" | wget -q -O - -T 10 -t 1 --content-on-error "$@" -i -
  fi 2>/dev/null
}

number_in() {
  printf '%s' "$2" | sed -n "s/.*\"$1\": *\\(-\\{0,1\\}[0-9][0-9]*\\).*/\\1/p"
}

send() {
  base=$(setting TELEGRAM_API_BASE "${TELEGRAM_API_BASE-}" | sed 's,/*$,,')
  base=${base:-https://api.telegram.org}
  topic=$(setting TELEGRAM_THREAD_ID "${TELEGRAM_THREAD_ID-}" | sed 's/^0*//')
  # Topic 1 is General, which Telegram reaches only when no topic is named.
  case $topic in 1 | *[!0-9]* | ???????????*) topic= ;; esac
  text=$1
  for pause in 1 2 4 0; do
    body="{\"chat_id\":$(json_text "$chat"),${topic:+\"message_thread_id\":$topic,}\"text\":\"$text\"}"
    answer=$(request "$base/bot${token#bot}/sendMessage" "$body")
    case $answer in
      *'"ok":true'* | *'"ok": true'*) return 0 ;;
      *migrate_to_chat_id*) chat=$(number_in migrate_to_chat_id "$answer") && text="$text\\n$(say chat-moved 'Set TELEGRAM_CHAT_ID=%s' "$chat")" ;;
      *'thread not found'* | *TOPIC_*) text="$text\\n$(say topic-gone 'Topic %s is missing or closed, so this went to the chat.' "$topic")" && topic= ;;
      *retry_after*) pause=$(number_in retry_after "$answer") && [ "${pause:-99}" -le 10 ] && sleep "$pause" || return 1 ;;
      *) sleep "$pause" ;;
    esac
  done
  return 1
}

ping_failure() {
  heartbeat=$(setting HEARTBEAT_URL "${HEARTBEAT_URL-}")
  address=${heartbeat%%\?*}
  case $heartbeat in
    '') ;;
    */api/push/*) request "$address?status=down&msg=failed" ;;
    *) request "${address%/}/fail${heartbeat#"$address"}" ;;
  esac >/dev/null
}

# crash EXIT REASON [RUN] sends tier 3.
crash() {
  headline="[!] cycle script crashed - exit $1"
  printf '%s\n' "$headline$newline$2" >&2
  [ -z "$dry_run" ] || return 0
  dotenv=$(env_lines)
  http_proxy=$(proxy_setting http_proxy "${http_proxy-}" HTTP_PROXY "${HTTP_PROXY-}")
  https_proxy=$(proxy_setting https_proxy "${https_proxy-}" HTTPS_PROXY "${HTTPS_PROXY-}")
  no_proxy=$(proxy_setting no_proxy "${no_proxy-}" NO_PROXY "${NO_PROXY-}")
  [ "$no_proxy" = '*' ] || no_proxy="${no_proxy:+$no_proxy,}localhost,127.0.0.1"
  export http_proxy https_proxy="${https_proxy:-$http_proxy}" no_proxy
  token=$(setting TELEGRAM_BOT_TOKEN "${TELEGRAM_BOT_TOKEN-}")
  chat=$(setting TELEGRAM_CHAT_ID "${TELEGRAM_CHAT_ID-}")
  if [ -n "$token" ] && [ -n "$chat" ]; then announce "$(json_text "$2")" "${3-}"; else echo 'No message was sent: Telegram is not set up.' >&2; fi
  ping_failure
}

# The alert waits in Cyclegate's outbox until Telegram has taken it, so that the next run can send it otherwise.
announce() {
  id=${2:-launcher-$(date +%s)-$$}
  queued=$workspace/memory/outbox/$id.json
  if [ -f "$workspace/cyclegate.config.json" ] && mkdir -p "${queued%/*}"; then
    printf '{"format":1,"runId":"%s","queuedAt":%s999,"message":{"headline":"%s","body":[{"text":%s}],"footer":[]}}\n' \
      "$id" "$(date +%s)" "$headline" "$1" >"$queued.tmp" && mv "$queued.tmp" "$queued" &&
      # Tells the next run that this one has been announced.
      [ -n "$2" ] && true >"$workspace/memory/running/$2.announced"
  fi 2>/dev/null
  reason=${1#\"}
  if send "$headline\\n${reason%\"}"; then rm -f "$queued"; else echo 'The alert was not delivered.' >&2; fi
}

if [ ! -f "$workspace/cyclegate.config.json" ]; then
  crash 2 "There is no cyclegate.config.json in $workspace. Name the workspace with --workspace, or run \"cyclegate init\" there."
  exit 2
fi
if [ -z "$node" ]; then
  crash 127 "$(say no-node 'Node was not found on PATH (%s), so nothing ran in %s. Run "cyclegate schedule" again.' "$given_path" "$workspace")"
  exit 4
fi

# Cyclegate writes "open <run>" and then "ended" here. Its exit code cannot tell: a Node that fails to load it exits 1 too.
receipt=$(mktemp 2>/dev/null || mktemp "$workspace/.receipt.XXXXXX" 2>/dev/null)
trap 'rm -f "$receipt"' EXIT
PATH=$given_path CYCLEGATE_RECEIPT=$receipt "$node" "$cli" run --workspace "$workspace" "$@" &
child=$!
trap 'kill -TERM "$child" 2>/dev/null' TERM INT HUP
# A signal cuts "wait" short.
while wait "$child"; status=$?; kill -0 "$child" 2>/dev/null; do :; done

# A pipeline that has outlived its wrapper announces that itself, within moments.
for pause in 0 1 1 1 2 3; do
  sleep "$pause"
  state=$(cat "$receipt" 2>/dev/null)
  case $state in ended) exit $((status > 4 ? 4 : status)) ;; open*) ;; *) break ;; esac
done
[ -z "$receipt" ] && [ "$status" -eq 0 ] && exit 0

[ "$status" -gt 128 ] && signal=$(kill -l "$status" 2>/dev/null) && status=SIG$signal
case $state in
  open*) crash "$status" "$(say wrapper-died 'The wrapper died in the middle of a run in %s.' "$workspace")" "${state#open }" ;;
  *) crash "$status" "$(say not-started 'Cyclegate could not start in %s: Node or node_modules is broken. Run "npm ci" where Cyclegate is installed.' "$workspace")" ;;
esac
exit 4
