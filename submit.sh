#!/usr/bin/env bash
# ./submit.sh [spark-submit options] COMMAND [arguments]. Try --help.
set -euo pipefail

source=${BASH_SOURCE[0]}
while [[ -L $source ]]; do
  link=$(readlink "$source")
  if [[ $link == /* ]]; then source=$link; else source=$(dirname "$source")/$link; fi
done
root=$(CDPATH='' cd -- "$(dirname "$source")" && pwd)
# shellcheck source=scripts/common.sh
. "$root/scripts/common.sh"

# Java reads its arguments and file names in the locale's encoding.
if [[ ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} =~ ^(C|POSIX)$ ]]; then export LC_ALL=C.UTF-8; fi

options=()
master=
mode=
jars=
while [[ $# -gt 0 && $1 == -* ]]; do
  case $1 in
    -h | --help | --version) break ;;
    -v | --verbose | --supervise | --load-spark-defaults)
      options+=("$1")
      shift
      continue
      ;;
  esac
  name=${1%%=*}
  case $name in
    --master | --deploy-mode | --conf | -c | --jars | --name | --packages | --exclude-packages | --repositories | --files | \
      --archives | --properties-file | --extra-properties-file | --driver-memory | --driver-cores | --driver-java-options | \
      --driver-library-path | --driver-class-path | --executor-memory | --executor-cores | --total-executor-cores | \
      --num-executors | --queue | --principal | --keytab | --proxy-user) ;;
    *) fail 2 "$name is no option of spark-submit. Shatter's own options go after the command." ;;
  esac
  if [[ $1 == *=* ]]; then
    value=${1#*=}
    shift
  else
    [[ $# -gt 1 ]] || fail 2 "$name needs a value"
    value=$2
    shift 2
  fi
  options+=("$name" "$value")
  case $name=$value in
    --master=*) master=$value ;;
    --deploy-mode=*) mode=$value ;;
    --jars=*) jars=$value ;;
    *=spark.master=*) master=${master:-${value#*=}} ;;
    *=spark.submit.deployMode=*) mode=${mode:-${value#*=}} ;;
    --conf=*=* | -c=*=*) ;;
    --conf=* | -c=*) fail 2 "--conf needs key=value, not $value" ;;
    --*-memory=*) [[ $value =~ ^[0-9]+[kKmMgGtT][bB]?$ ]] || fail 2 "$name needs a size such as 4g, not $value" ;;
  esac
done
[[ $master =~ ^(|local(\[(\*|[1-9][0-9]*)(,\ *[0-9]+)?\])?|local-cluster\[.*\]|yarn|(spark|k8s)://.+)$ ]] ||
  fail 2 "--master must be local[N], spark://HOST:PORT, yarn or k8s://..., not $master"
[[ $mode =~ ^(|client|cluster)$ ]] || fail 2 "--deploy-mode must be client or cluster, not $mode"
plugins=
IFS=, read -r -a each <<<"$jars"
for file in ${each[@]+"${each[@]}"}; do
  if [[ $file == file:* || $file != *:/* ]]; then
    file=${file#file:}
    [[ -e $file ]] || fail 2 "there is no jar $file"
    plugins=$plugins:$file
  fi
done

needs_spark() {
  local word previous=
  for word in "$@"; do
    case $word in -h | --help | --dry-run) return 1 ;; esac
  done
  case ${1:-} in
    run | count | vcdim | import | sql | export | report) return 0 ;;
    verify) shift ;;
    *) return 1 ;;
  esac
  for word in "$@"; do
    case $previous in
      --results | --precision | --max-precision) ;;
      *) [[ $word == -?* ]] || return 1 ;;
    esac
    previous=$word
  done
}

ensure_built
log_settings=-Dlog4j2.configurationFile=$root/conf/log4j2.properties
if ! needs_spark "$@"; then
  # The optimizing compiler pays only where there may be a lot to check or solve.
  case ${1:-} in verify | explain) level=4 ;; *) level=1 ;; esac
  exec "$java" -XX:TieredStopAtLevel=$level -XX:+UseSerialGC "$log_settings" -cp "$jar$plugins:$target/spark/jars/*" shatter.cli.Main "$@"
fi

own=
if [[ ${SHATTER_SPARK:-} == maven ]]; then
  :
elif [[ -n ${SPARK_HOME:-} ]]; then
  own=$SPARK_HOME/bin/spark-submit
  [[ -x $own ]] || fail 3 "SPARK_HOME is set, but there is no $own"
else
  own=$(command -v spark-submit || true)
fi
if [[ $mode == cluster && ($master == local* || (-z $master && -z $own)) ]]; then
  fail 2 "--deploy-mode cluster needs a cluster's --master"
fi
if [[ $master == local* || $master == spark://127.* || (-z $master && -z $own) ]]; then
  export SPARK_LOCAL_IP=${SPARK_LOCAL_IP:-127.0.0.1}
fi
settings="\"$log_settings\" ${SPARK_SUBMIT_OPTS:-}"
if [[ -t 2 ]]; then settings="$settings -Dshatter.terminal=true"; fi

# Sets the array `launch` to a spark-submit command.
prepare() {
  export SPARK_SUBMIT_OPTS=$settings
  if [[ -n $own ]]; then launch=("$own" "$@"); else maven_spark org.apache.spark.deploy.SparkSubmit "$@"; fi
}

# Class-data sharing halves Spark's start. The first job, and the first query, record an archive from a tiny command.
record() {
  local archive=$1 scratch=$target/training
  [[ ! -f $archive ]] || return 0
  echo "shatter: recording Spark's classes once, so that it starts faster from now on" >&2
  rm -rf "$scratch" "$target"/*-"${archive##*-}"
  mkdir -p "$scratch"
  local command=(run linear-threshold-rnn nu=1..2 kappa=4)
  if [[ $archive == *-sql.jsa ]]; then
    train -Xshare:auto "${command[@]}"
    command=(sql 'select name, params, sum(realized) from summary where points > 1 group by 1, 2 order by 1')
  fi
  # An empty archive is ignored, and saves trying again where Java cannot make one.
  if train "-XX:ArchiveClassesAtExit=$scratch/archive" "${command[@]}" && [[ -f $scratch/archive ]]; then
    mv "$scratch/archive" "$archive"
  else
    touch "$archive"
  fi
  rm -rf "$scratch"
}

train() {
  local settings="\"$log_settings\" -XX:TieredStopAtLevel=1 -XX:+UseParallelGC \"$1\""
  shift
  (
    SPARK_LOCAL_IP=127.0.0.1 prepare --master 'local[2]' "$jar" "$@" --results "$target/training/results"
    SPARK_LOCAL_IP=127.0.0.1 "${launch[@]}"
  ) >/dev/null 2>&1 </dev/null
}

if [[ -z $own && -w $target ]]; then
  # shellcheck disable=SC2012 # The listing is only hashed.
  read -r id _ < <(TZ=UTC LC_ALL=C ls -lLd "$(command -v "$java")" "$target"/spark/jars/spark-core_*.jar | cksum)
  if [[ $1 == sql ]]; then archive=$target/$id-sql.jsa; else archive=$target/$id-run.jsa; fi
  [[ -f $archive ]] || alone record "$archive"
  settings="\"-XX:SharedArchiveFile=$archive\" -Xlog:disable $settings"
  # While Spark starts, the optimizing compiler takes a core and gains nothing. It is kept for Shatter's own code,
  # and for queries on the two tables that can be large.
  if [[ $1 != sql ]]; then
    settings="-XX:+UnlockDiagnosticVMOptions -XX:-DisplayVMOutput \"-XX:CompilerDirectivesFile=$root/conf/compiler.json\" $settings"
  elif ! grep -qiE 'certificates|chunks' <<<"$*"; then
    settings="-XX:TieredStopAtLevel=1 $settings"
  fi
  if [[ "${options[*]:-} $settings ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${SPARK_CONF_DIR:+GC}" != *GC* ]]; then
    settings="-XX:+UseParallelGC $settings"
  fi
fi

if [[ $mode != cluster ]]; then
  prepare ${options[@]+"${options[@]}"} "$jar" "$@"
  exec "${launch[@]}"
fi

# spark-submit can exit 0 after a failed driver, so the driver's output and status come back through the results folder.
ticket=$(mktemp)
trap 'rm -f "$ticket" "$ticket.log"' EXIT
here=("${options[@]}" --master local --deploy-mode client --conf spark.driver.supervise=false "$jar")
prepare "${here[@]}" --hand-over "$ticket" "$@"
"${launch[@]}"
[[ -s $ticket ]] || exit 0
echo "shatter: the driver runs on the cluster, and its progress is in its log there" >&2
prepare --conf spark.standalone.submit.waitAppCompletion=true --conf spark.master.rest.enabled=false \
  "${options[@]}" "$jar" --take-over "$(<"$ticket")"
"${launch[@]}" >"$ticket.log" 2>&1 || { grep -v $'^\t' "$ticket.log" | tail -n 3 >&2 || true; }
prepare "${here[@]}" --collect "$(<"$ticket")"
"${launch[@]}"
