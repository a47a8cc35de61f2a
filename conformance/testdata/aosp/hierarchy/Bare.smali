.class public Lh/Bare;
.super Lh/Top;
