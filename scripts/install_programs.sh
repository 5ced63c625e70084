#!/bin/sh
# Installs the outside programs that some tests need. It never asks for a password: what it cannot
# install it names, and those tests are skipped. With CI=true that is an error instead.
set -u
tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
PATH="$tools/bin:$PATH"

# Prints the package of each PROGRAM:PACKAGE whose program is not on PATH.
missing_packages() {
    for pair in "$@"; do
        command -v "${pair%%:*}" >/dev/null || printf '%s ' "${pair#*:}"
    done
}

could_not_install() {
    echo "Not installed: $1" >&2
    [ "${CI:-}" != true ] || exit 1
    echo "The tests that need them will be skipped." >&2
}

install_from_debian() {
    [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

install_from_conda_forge() {
    if [ -d "$tools/conda-meta" ]; then action=install; else action=create; fi
    command -v micromamba >/dev/null &&
        micromamba "$action" --quiet --yes --prefix "$tools" --override-channels -c conda-forge "$@"
}

debian=$(missing_packages curl:curl git:git openssl:openssl java:default-jre-headless \
    chromium:chromium prometheus:prometheus promtool:prometheus)
[ -z "$debian" ] || install_from_debian $debian ||
    could_not_install "$debian(on Debian: sudo apt-get install $debian)" &
from_debian=$!

conda=$(missing_packages buf:buf=1.66 etcd:etcd grpcurl:grpcurl helm:kubernetes-helm=4.2 \
    kube-apiserver:kubernetes-server=1.34 kubectl:kubernetes-client=1.34)
[ -z "$conda" ] || install_from_conda_forge $conda ||
    could_not_install "$conda(from conda-forge: install micromamba, then run make programs)" &
from_conda_forge=$!

status=0
wait $from_debian || status=1
wait $from_conda_forge || status=1
exit $status
