.class public Lh/Middle;
.super Lh/Top;
