// @ts-nocheck
// The page's data, and how to spell its figures.
// Names reach the page through textContent and attributes alone.
"use strict";

const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

// As coverage.State numbers them.
const STATES = ["not compiled", "compiled", "never: static initializer", "never: too large",
  "never: @NeverCompile", "never: Android has this class"];
const COMPILED = 1;

// A branch is anything that adds up its children's figures.
function branch(kind, name, owner, children) {
  const node = { kind, name, owner, children, bytes: 0, compiled: 0, methods: 0, missed: 0 };
  for (const child of children) {
    node.bytes += child.bytes;
    node.compiled += child.compiled;
    node.methods += child.methods;
    node.missed += child.missed;
  }
  return node;
}

const share = node => node.compiled / (node.bytes || 1);
const isBare = node => node.owner === "own" && share(node) * 100 < data.barePercent;
const packageName = node => node.name || "(unnamed package)";
const fullName = node => node.kind === "class" && node.parent.name ? `${node.parent.name}.${node.name}` : packageName(node);
const number = n => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

function size(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999950 ? `${(Math.round(bytes / 1e2) / 10).toFixed(1)} kB` : `${(Math.round(bytes / 1e5) / 10).toFixed(1)} MB`;
}

// percent never rounds to none or to all.
function percent(node) {
  if (node.compiled === 0) return "0%";
  if (node.compiled === node.bytes) return "100%";
  return share(node) < 0.01 ? "<1%" : `${Math.min(Math.round(100 * share(node)), 99)}%`;
}

function element(tag, className, ...content) {
  const e = document.createElement(tag);
  if (className) e.className = className;
  e.append(...content);
  return e;
}
