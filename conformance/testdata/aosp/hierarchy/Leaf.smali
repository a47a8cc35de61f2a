.class public Lh/Leaf;
.super Lh/Middle;

.field public size:I
