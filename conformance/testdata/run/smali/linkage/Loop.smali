.class public LLoop;
.super LLoop;
